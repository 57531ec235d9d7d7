/*
 * Attaches `perf record` to a process, with the best options that this perf and kernel allow.
 *
 * perf is the job's sibling and not its parent. So it cannot change the job's environment, signals
 * or exit status, its own work is not counted as the job's, and the job runs on if it fails.
 */
#ifndef RECORD_PERF_RECORD_H
#define RECORD_PERF_RECORD_H

#include "base/child.h"
#include "base/error.h"

typedef struct {
    Tool tool;
    int records;         /* perf's binary output; reading it does not block */
    int lease;           /* perf records for as long as this descriptor is open. */
    bool has_cpus;       /* Each sample has its CPU's number. */
    const char *options; /* the options that perf accepted */
} PerfRecord;

/* Returns once perf is sampling. The error says what an administrator could change. */
bool perf_record_start(PerfRecord *perf, Pool *pool, pid_t job, double hertz, Error *error);

#endif
