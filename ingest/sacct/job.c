#include "ingest/sacct/job.h"

#include <strings.h>

enum { JOB_LIMIT = 2000000 };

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
