#include "ingest/sacct/job.h"

#include <strings.h>

enum { JOB_LIMIT = 2000000 };

/* The batch script runs beside every step, so a smaller excess tells nothing. */
#define SIDE_BY_SIDE 1.1

#define RECOVERY 10 /* times as long as the step that failed */

SlurmJob *slurm_add_job(SlurmJobs *jobs, size_t line)
{
    if (jobs->jobs.count == JOB_LIMIT) {
        fail(jobs->reading->error,
             "%s:%zu: there are more jobs than the limit of %d. Ask sacct for shorter periods, "
             "with -S and -E.",
             jobs->file, line, JOB_LIMIT);
        return NULL;
    }
    SlurmJob job = {.steps = {.cpu_seconds = MISSING,
                              .system_seconds = MISSING,
                              .sampled_cpu_seconds = MISSING,
                              .memory_bytes = MISSING}};
    job.exit_status = job.started = job.elapsed = job.time_limit = MISSING;
    job.cores = job.nodes = job.gpus = job.memory_bytes = MISSING;
    job.cpu_seconds = job.system_seconds = MISSING;
    PUSH(jobs->reading->pool, jobs->jobs, job);
    return &LAST(jobs->jobs);
}

const char *slurm_keep(SlurmJobs *jobs, Span text)
{
    if (!text.length)
        return NULL;
    text_clear(&jobs->scratch);
    text_add_clean(&jobs->scratch, text);
    return intern_string(&jobs->names, text_span(&jobs->scratch));
}

void slurm_add_step(SlurmJob *job, StepUsage step)
{
    StepUsage *all = &job->steps;
    all->cpu_seconds = add_known(all->cpu_seconds, step.cpu_seconds);
    all->system_seconds = add_known(all->system_seconds, step.system_seconds);
    all->sampled_cpu_seconds = add_known(all->sampled_cpu_seconds, step.sampled_cpu_seconds);
    all->memory_bytes = fmax(all->memory_bytes, step.memory_bytes);

    /* Steps that ran side by side held their memory together, so the mean exceeds any one peak. */
    job->memory_byte_seconds += known_or(step.memory_bytes * step.elapsed, 0);
    double mean = ratio(job->memory_byte_seconds, job->elapsed);
    if (mean > SIDE_BY_SIDE * all->memory_bytes)
        all->memory_bytes = fmax(all->memory_bytes, mean);

    /* A job that went on to a longer step has not lost its time to the step that failed. */
    if (step.ran_out_of_memory)
        all->elapsed = fmax(all->elapsed, step.elapsed);
    all->ran_out_of_memory = step.ran_out_of_memory ||
                             (all->ran_out_of_memory && !(step.elapsed > RECOVERY * all->elapsed &&
                                                          step.cpu_seconds > all->cpu_seconds / 2));
}

bool slurm_state_is(const char *state, const char *name)
{
    size_t length = state ? strcspn(state, " +") : 0;
    return length && strncasecmp(state, name, length) == 0 &&
           (state[length] == '+' || !name[length]);
}

bool slurm_has_started(const SlurmJob *job)
{
    if (!job->id || !known(job->elapsed) || strchr(job->id, '[') ||
        slurm_state_is(job->state, "PENDING"))
        return false;
    /* A job that was cancelled in the queue has a start in some releases, but never a node. */
    return job->elapsed > 0 ||
           !(slurm_state_is(job->state, "CANCELLED") || same(job->node_list, "None assigned"));
}
