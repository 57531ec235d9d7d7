/* Warns if a recorded job failed or was interrupted, or if its recording lacks samples. */
#include <signal.h>

#include "ingest/record/job.h"

static const char *signal_words(Pool *pool, double number)
{
    if (number == SIGTERM)
        return "SIGTERM, as at a time limit";
    if (number == SIGKILL)
        return "SIGKILL, as when memory runs out";
    return pool_printf(pool, "signal %.0f (%s)", number,
                       number < NSIG ? strsignal((int)number) : "unknown");
}

/* The ways in which a part can end, from the best to the worst. */
typedef enum { END_GOOD, END_UNKNOWN, END_INTERRUPTED, END_FAILED } Ending;

static Ending ending_of(const Facts *facts)
{
    if (known(facts->interruption))
        return END_INTERRUPTED;
    if (!facts_have_end(facts))
        return END_UNKNOWN;
    return facts->exit_status == 0 ? END_GOOD : END_FAILED;
}

static const char *ending_words(Pool *pool, const Facts *facts)
{
    if (known(facts->interruption))
        return pool_printf(pool, "was stopped by %s,", signal_words(pool, facts->interruption));
    if (known(facts->signal))
        return pool_printf(pool, "was killed by %s,", signal_words(pool, facts->signal));
    if (known(facts->exit_status))
        return pool_printf(pool, "exited with status %.0f", facts->exit_status);
    return "was killed outright, or is still running. It was last seen";
}

static const char *subject_of(Pool *pool, const Facts *facts)
{
    return known(facts->rank) ? pool_printf(pool, "rank %.0f", facts->rank) : "the job";
}

/*
 * Reports the part with the worst ending, and among equals the one that ran shortest. When one rank
 * fails, the launcher interrupts the others, so that part is most likely the cause.
 */
static void write_ending(const RecordedJob *job, Writer *writer, const char *label)
{
    const Facts *worst = &job->parts.items[0].facts;
    EACH (part, job->parts) {
        Ending own = ending_of(&part->facts), other = ending_of(worst);
        if (own > other || (own == other && part->facts.wall_seconds < worst->wall_seconds))
            worst = &part->facts;
    }
    const Facts *launcher = job->launcher;
    if (launcher && ending_of(worst) < END_FAILED && ending_of(launcher) > END_UNKNOWN &&
        (ending_of(worst) < END_INTERRUPTED || known(launcher->interruption)))
        worst = launcher;
    if (ending_of(worst) != END_GOOD)
        writer_incomplete(writer, INCOMPLETE_FAILED,
                          "%s: %s %s after %.1f s. The figures cover the job up to then.", label,
                          subject_of(writer->pool, worst), ending_words(writer->pool, worst),
                          worst->wall_seconds);
}

/*
 * A run without any samples still has true resource usage, so it only gets a warning. A run that
 * lost some of its samples would mislead, so it is marked as incomplete.
 */
static void write_sampling_problem(const RecordedJob *job, Writer *writer, const char *label)
{
    const Facts *first = NULL;
    bool has_samples = false;
    EACH (part, job->parts) {
        has_samples |= part->samples_path != NULL;
        if (!first && part->facts.sampling_problem)
            first = &part->facts;
    }
    if (first && has_samples)
        writer_incomplete(writer, INCOMPLETE_TRUNCATED, "%s: samples of %s are missing, because %s",
                          label, subject_of(writer->pool, first), first->sampling_problem);
    else if (first)
        writer_warn(writer, "not-sampled",
                    "%s: there are only the system's figures, and no functions, because %s", label,
                    first->sampling_problem);
}

void job_write_outcome(const RecordedJob *job, Writer *writer, const char *label)
{
    write_ending(job, writer, label);
    write_sampling_problem(job, writer, label);
}
