/* Recognises the lines with which perf, a launcher or Slurm says that a job did not end well. */
#ifndef INGEST_PERF_STAT_FAILURE_H
#define INGEST_PERF_STAT_FAILURE_H

#include "base/span.h"

typedef struct {
    const char *what;    /* such as "Aborted"; static text, or NULL for any other line */
    const char *program; /* the program that perf named; NULL if the line is not perf's */
} JobFailure;

JobFailure job_failure_in(Pool *pool, Span line);

/*
 * Whether the failure is that of the command, which may be NULL if it is unknown. A program's own
 * output may look like perf's line, as in "worker: Terminated".
 */
bool job_failure_is_of(JobFailure failure, const char *command);

#endif
