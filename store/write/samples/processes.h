/* Groups sampled threads into processes, and decides which processes are MPI ranks. */
#ifndef STORE_WRITE_SAMPLES_PROCESSES_H
#define STORE_WRITE_SAMPLES_PROCESSES_H

#include "store/write/samples/profile.h"

typedef LIST(const SampledThread *) ThreadList;

typedef struct {
    ThreadList threads; /* The main thread comes first. */
    double weight;
    double rank;        /* MISSING if the process is not a rank */
    double first, last; /* the times of its first and last samples or switches; may be MISSING */
    bool calls_mpi;
} Process;

typedef LIST(Process) Processes;

/*
 * Returns the processes, sorted by rank, host and pid. The pool of `samples` owns them. `times`
 * holds the entries that were taken from samples->by_thread.
 */
Processes sampled_processes(const Samples *samples, WeightEntries times);

/* Returns the busiest process, or NULL if there is only the idle task. */
const Process *busiest_process(Processes processes);

#endif
