/*
 * The time in which workers were ready to run and had no core, and who had the core instead. Switch
 * records measure it. Without them it is inferred from the pattern of the gaps between samples.
 */
#ifndef ANALYSIS_TIME_CONTENTION_H
#define ANALYSIS_TIME_CONTENTION_H

#include "analysis/time/workers.h"

/* The workers of one host. */
typedef struct {
    const Place *node; /* NULL where the tool does not tell threads apart */
    LIST(Worker *) workers;
    double cores_used; /* the cores that the workers used together; MISSING if that is not known */
    double cores;      /* the cores that the host has; may be MISSING */
    double shared_cpu; /* the number of the CPU on which they competed most; may be MISSING */
    bool is_inferred;  /* There were no switch records. */
} HostLoad;

typedef LIST(HostLoad) HostLoads;

/* Sets each worker's STATE_SHARED_CORE and STATE_TAKEN_CORE. The run owns the result. */
HostLoads account_for_contention(Run *run, const Places *places, Workers workers, double length);

/*
 * Does the same for workers that have no samples. They must have a `usage`, and all their time
 * without a core must be in STATE_TAKEN_CORE. That time becomes STATE_SHARED_CORE as far as their
 * affinity left them too few CPUs.
 */
HostLoads divide_waits_by_affinity(Run *run, const Source *source, Workers workers, double length);

#endif
