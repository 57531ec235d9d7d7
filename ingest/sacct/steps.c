/* Adds up the steps of each job. */
#include "ingest/sacct/job.h"

/* A later step that runs this many times as long as a failed one shows that the job went on. */
#define RECOVERY 10

static void add_change(SlurmJobs *jobs, const SlurmJob *job, double time, double bytes)
{
    PUSH(jobs->reading->pool, jobs->memory_changes,
         (MemoryChange){.job = (size_t)(job - jobs->jobs.items), .time = time, .bytes = bytes});
}

/*
 * Notes when a step of srun held its memory. Without its start, the step still must have run from
 * its latest possible start to its earliest possible end.
 */
static void note_memory(SlurmJobs *jobs, SlurmJob *job, const Step *step)
{
    if (step->spans_job || !(step->memory_bytes > 0 && step->elapsed > 0))
        return;
    double start = step->started - job->started;
    double from = known_or(start, job->elapsed - step->elapsed);
    double to = known_or(start, 0) + step->elapsed;
    job->steps.memory_byte_seconds += step->memory_bytes * fmin(step->elapsed, job->elapsed);
    if (!(from < to))
        return;
    add_change(jobs, job, from, step->memory_bytes);
    add_change(jobs, job, to, -step->memory_bytes);
}

/* A job that went on to a much longer step has not lost its time to the step that failed. */
static void note_outcome(StepTotals *all, const Step *step)
{
    if (step->ran_out_of_memory) {
        all->ran_out_of_memory = true;
        all->failed_step_seconds = fmax(all->failed_step_seconds, step->elapsed);
    } else if (step->elapsed > RECOVERY * all->failed_step_seconds &&
               step->cpu_seconds > all->cpu_seconds / 2) {
        all->ran_out_of_memory = false;
    }
}

static void note_loss(StepTotals *all, const Step *step)
{
    if (step->spans_job)
        return;
    all->last_ran_out_of_memory = step->ran_out_of_memory;
    all->failed_steps += step->ran_out_of_memory;
    if (step->ran_out_of_memory)
        all->lost_seconds += step->elapsed;
}

void slurm_add_step(SlurmJobs *jobs, SlurmJob *job, Step step)
{
    StepTotals *all = &job->steps;
    all->cpu_seconds = add_known(all->cpu_seconds, step.cpu_seconds);
    all->system_seconds = add_known(all->system_seconds, step.system_seconds);
    all->sampled_cpu_seconds = add_known(all->sampled_cpu_seconds, step.sampled_cpu_seconds);
    all->memory_bytes = fmax(all->memory_bytes, step.memory_bytes);
    note_memory(jobs, job, &step);
    note_outcome(all, &step);
    note_loss(all, &step);
}

bool slurm_step_spans_job(Span name)
{
    return span_starts(name, "b") || span_starts(name, "e") || span_starts(name, "i");
}

/* A step that ends gives its memory back before one that starts in the same second takes any. */
static int by_job_and_time(const void *left, const void *right)
{
    const MemoryChange *a = left, *b = right;
    if (a->job != b->job)
        return COMPARE(a->job, b->job);
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(a->bytes, b->bytes);
}

/* The steps' peaks need not coincide, so their sum may pass what the job could have held. */
static void raise_memory(SlurmJob *job, double bytes)
{
    if (bytes > job->steps.memory_bytes)
        job->steps.memory_bytes = fmax(job->steps.memory_bytes, fmin(bytes, job->memory_bytes));
}

void slurm_add_overlapping_memory(SlurmJobs *jobs)
{
    SORT(jobs->memory_changes, by_job_and_time);
    double held = 0;
    EACH (change, jobs->memory_changes) {
        bool is_first = change == jobs->memory_changes.items || change[-1].job != change->job;
        held = (is_first ? 0 : held) + change->bytes;
        raise_memory(&jobs->jobs.items[change->job], held);
    }
    /* Where the starts are not known, the peak was still no less than the mean over the job. */
    EACH (job, jobs->jobs)
        raise_memory(job, ratio(job->steps.memory_byte_seconds, job->elapsed));
}
