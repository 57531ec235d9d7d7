/* Groups sampled threads into processes, and tells which of those are ranks. */
#ifndef STORE_WRITE_SAMPLES_PROCESSES_H
#define STORE_WRITE_SAMPLES_PROCESSES_H

#include "store/write/samples/profile.h"

typedef LIST(const SampledThread *) ThreadList;

typedef struct {
    ThreadList threads; /* the main one first */
    double weight;
    double rank;        /* missing if it is none */
    double first, last; /* the times of its samples; may be missing */
    bool calls_mpi;
} Process;

typedef LIST(Process) Processes;

/* By rank, host and pid, in the pool of `samples`. `times` is what by_thread held. */
Processes sampled_processes(const Samples *samples, WeightEntries times);

/* NULL if there is none but the idle task. */
const Process *busiest_process(Processes processes);

#endif
