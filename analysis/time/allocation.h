/*
 * What the batch system gave a job, and how much of that the job used. These figures cover the
 * whole job, which may have done more than the execution that was profiled.
 */
#ifndef ANALYSIS_TIME_ALLOCATION_H
#define ANALYSIS_TIME_ALLOCATION_H

#include "analysis/metric.h"

/* A number is missing where the accounting does not give it. */
typedef struct {
    const Source *source;
    double seconds, time_limit;
    double cores, nodes, gpus, memory_bytes; /* what the job was given */
    double cpu_seconds, system_seconds, peak_bytes;
    double out_of_memory_seconds; /* the time of the steps that ran out of memory, summed */

    /* Some CPU time was not counted, so it says nothing about idle cores. */
    bool cpu_time_is_partial;

    bool is_running, ran_out_of_memory, ran_out_of_time;
} Allocation;

/* Returns NULL if the run has no accounting. The run owns the result. */
const Allocation *allocation_of(Run *run);

/* Tells whether the run has accounting and no profile. */
bool run_is_only_accounting(const Run *run);

/*
 * Tells whether a warning only says how a job ended, which is not worth printing for each of many
 * jobs.
 */
bool warning_is_job_outcome(Run *run, const Warning *warning);

double allocation_core_hours(const Allocation *allocation);

/*
 * Returns the CPU time divided by the cores times the elapsed time, at most 1. It is MISSING unless
 * all CPU time is known.
 */
double allocation_cpu_efficiency(const Allocation *allocation);

/* Returns the mean number of busy cores if it is clearly more than were given, or else MISSING. */
double allocation_overrun_cores(const Allocation *allocation);

/*
 * Returns the core-hours that the job left idle. A job with GPUs may leave cores idle on purpose,
 * so for such a job this is MISSING unless it hardly ran at all.
 */
double allocation_idle_core_hours(const Allocation *allocation);

/* The pattern of a job's use of its cores. */
typedef enum {
    CORES_UNKNOWN,
    CORES_BUSY,
    CORES_HALF,   /* Half are busy, as with one task for each pair of hardware threads. */
    CORES_SERIAL, /* One core of several is busy. */
    CORES_IDLE,
    CORES_DORMANT, /* a job with GPUs used too little CPU time to have kept even those busy */
} CoreUse;

CoreUse allocation_core_use(Run *run, const Allocation *allocation);

extern const MetricSpec allocation_metrics[];

#endif
