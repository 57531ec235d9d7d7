/*
 * What the batch system gave a job, and how much of that the job used. These figures are of the
 * whole job, which may have done more than the execution that a profile of the run watched.
 */
#ifndef ANALYSIS_TIME_ALLOCATION_H
#define ANALYSIS_TIME_ALLOCATION_H

#include "analysis/metric.h"

/* A number is missing where the accounting does not give it. */
typedef struct {
    const Source *source;
    double seconds, time_limit;
    double cores, nodes, gpus, memory_bytes; /* that the job was given */
    double cpu_seconds, system_seconds, peak_bytes;
    bool cpu_time_is_partial; /* so it says nothing of idle cores */
    bool is_running, ran_out_of_memory, ran_out_of_time;
} Allocation;

/* NULL if the run has no accounting. The run owns it. */
const Allocation *allocation_of(Run *run);

/* Whether the run has accounting and no profile. */
bool run_is_only_accounting(const Run *run);

/* Whether a warning only tells how a job ended, which is no news in a list of many jobs. */
bool warning_is_job_outcome(Run *run, const Warning *warning);

double allocation_core_hours(const Allocation *allocation);

/* CPU time over cores times elapsed time, at most 1. Missing unless all CPU time is known. */
double allocation_cpu_efficiency(const Allocation *allocation);

/* A job with GPUs rightly leaves cores idle, so it has none unless it hardly ran at all. */
double allocation_idle_core_hours(const Allocation *allocation);

/* How the use of the cores looks. */
typedef enum {
    CORES_UNKNOWN,
    CORES_BUSY,
    CORES_HALF,   /* as with one task for each pair of hardware threads */
    CORES_SERIAL, /* one of several is busy */
    CORES_IDLE,
    CORES_DORMANT, /* a job with GPUs used too little CPU time to have kept even those busy */
} CoreUse;

CoreUse allocation_core_use(Run *run, const Allocation *allocation);

extern const MetricSpec allocation_metrics[];

#endif
