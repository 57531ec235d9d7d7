/* Turns a job into a source. */
#include "ingest/sacct/job.h"

static double positive(double number)
{
    return number > 0 ? number : MISSING;
}

static bool is_running(const SlurmJob *job)
{
    return slurm_state_is(job->state, "RUNNING") || slurm_state_is(job->state, "SUSPENDED");
}

/* Whether Slurm ended the job, rather than its script. */
static bool was_killed(const SlurmJob *job)
{
    return job->state && !is_running(job) && !slurm_state_is(job->state, "COMPLETED") &&
           !slurm_state_is(job->state, "COMPLETING") && !slurm_state_is(job->state, "FAILED");
}

/*
 * Zero means that nothing was gathered, as with `sacct -X`. A killed step loses the time of the
 * children that it had not waited for, and then only Slurm's samples of it come near the truth.
 */
static void write_cpu_time(Writer *writer, const SlurmJob *job)
{
    double seconds = known_or(positive(job->cpu_seconds), positive(job->steps.cpu_seconds));
    double sampled = job->steps.sampled_cpu_seconds;
    if (known(seconds) && was_killed(job))
        seconds = fmax(seconds, sampled);
    if (!known(seconds))
        return;
    writer_measure(writer, MEASURE_JOB_CPU_SECONDS, seconds);
    writer_measure(writer, MEASURE_SYSTEM_SECONDS,
                   known_or(positive(job->system_seconds), job->steps.system_seconds));
    if (is_running(job) || (was_killed(job) && !known(sampled)))
        writer_flag(writer, MEASURE_CPU_TIME_IS_PARTIAL);
}

/* If memory ended the job but not its last step, it was the script that ran out. */
static void write_memory_outcome(Writer *writer, const SlurmJob *job)
{
    const StepTotals *steps = &job->steps;
    bool ended_job = slurm_state_is(job->state, "OUT_OF_MEMORY");
    if (steps->ran_out_of_memory || ended_job)
        writer_flag(writer, MEASURE_RAN_OUT_OF_MEMORY);
    if (steps->last_ran_out_of_memory || (!ended_job && steps->failed_steps))
        writer_measure(writer, MEASURE_OUT_OF_MEMORY_SECONDS, steps->lost_seconds);
}

static void write_outcome(Writer *writer, const SlurmJob *job)
{
    write_memory_outcome(writer, job);
    if (slurm_state_is(job->state, "TIMEOUT"))
        writer_flag(writer, MEASURE_RAN_OUT_OF_TIME);
    if (!job->state)
        return;
    /* The rest of "CANCELLED by 1234" is a user's id. */
    const char *state =
        pool_printf(writer->pool, "%.*s", (int)strcspn(job->state, " "), job->state);
    if (slurm_state_is(state, "OUT_OF_MEMORY"))
        state = "OUT_OF_MEMORY";
    else if (slurm_state_is(state, "CANCELLED"))
        state = "CANCELLED";
    writer_describe(writer, CONTENT_TECHNICAL, SECTION_EXPERIMENT, PROPERTY_STATE, state);
    if (is_running(job)) {
        writer_flag(writer, MEASURE_JOB_IS_RUNNING);
        writer_incomplete(writer, INCOMPLETE_TRUNCATED,
                          "The job was still running. Run sacct again when it has ended.");
    } else if (slurm_state_is(state, "FAILED") && job->exit_status > 0) {
        writer_incomplete(writer, INCOMPLETE_FAILED, "The job failed with exit status %.0f.",
                          job->exit_status);
    } else if (was_killed(job) || slurm_state_is(state, "FAILED")) {
        writer_incomplete(writer, INCOMPLETE_FAILED, "The job ended in the state %s.", state);
    }
}

/*
 * A job is the same source in whichever file it comes. Only known figures are listed, so of two
 * records of one job the fuller has the longer text.
 */
static Digest digest_of_job(Pool *pool, const SlurmJob *job)
{
    const double figures[] = {job->started,
                              job->elapsed,
                              job->cores,
                              job->memory_bytes,
                              job->time_limit,
                              known_or(positive(job->cpu_seconds), job->steps.cpu_seconds),
                              job->steps.memory_bytes};
    const char *const words[] = {job->id, job->name, job->user, job->account, job->state};
    Text text = text_new(pool);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        text_printf(&text, "%s|", words[i] ? words[i] : "");
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        if (figures[i] > 0)
            text_printf(&text, "%zu=%020.0f|", i, figures[i]);
    return digest_of(text_span(&text));
}

void slurm_write_job(Writer *writer, const SlurmJob *job)
{
    writer->tool = "Slurm accounting";
    writer->app = job->name;
    writer->user = job->user;
    writer->job = job->id;
    writer->started = job->started;
    writer->content = digest_of_job(writer->pool, job);
    writer_flag(writer, MEASURE_COVERS_WHOLE_JOB);
    writer_measure(writer, MEASURE_WALL_SECONDS, job->elapsed);
    writer_measure(writer, MEASURE_TIME_LIMIT_SECONDS, positive(job->time_limit));
    writer_measure(writer, MEASURE_HOSTS_DECLARED, positive(job->nodes));
    writer_measure(writer, MEASURE_ALLOCATED_CORES, positive(job->cores));
    writer_measure(writer, MEASURE_ALLOCATED_GPUS, positive(job->gpus));
    writer_measure(writer, MEASURE_ALLOCATED_BYTES, positive(job->memory_bytes));
    writer_measure(writer, MEASURE_PEAK_MEMORY_BYTES, positive(job->steps.memory_bytes));
    write_cpu_time(writer, job);
    write_outcome(writer, job);
    writer_describe(writer, CONTENT_GROUP, SECTION_EXPERIMENT, PROPERTY_ACCOUNT, job->account);
    writer_property(writer, SECTION_EXPERIMENT, "Partition", job->partition);
    writer_property(writer, SECTION_EXPERIMENT, "Node List", job->node_list);
}
