/* What `record` and `run` share: running the user's job, and ending as it did. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "cli/command.h"
#include "record/record.h"

/* Runs the request's operands, recorded into `folder`. Says what is wrong. */
Status job_run(Request *request, const char *folder, Recorded *recorded);

static inline bool job_succeeded(const Recorded *recorded)
{
    return recorded->status == 0 && !known(recorded->facts.interruption);
}

/* Gives the job's exit status. If a signal killed the job, the same one ends this process. */
Status job_end_alike(const Recorded *recorded);

#endif
