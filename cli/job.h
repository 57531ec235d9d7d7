/* What `record` and `run` share: running the user's job, and exiting the same way as it did. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "cli/command.h"
#include "record/record.h"

/* Runs the request's operands as a job, and records it into `folder`. It prints any problem. */
Status job_run(Request *request, const char *folder, Recorded *recorded);

static inline bool job_succeeded(const Recorded *recorded)
{
    return recorded->status == 0 && !known(recorded->facts.interruption);
}

/*
 * Returns the job's exit status. If a signal killed the job, this process raises the same signal.
 */
Status job_pass_on_status(const Recorded *recorded);

#endif
