/*
 * Counts events in a process and all its descendants, from the moment that it executes its program.
 */
#ifndef RECORD_COUNTERS_H
#define RECORD_COUNTERS_H

#include <sys/types.h>

#include "ingest/record/facts.h"

typedef struct {
    const char *name; /* as perf calls it; NULL ends a list */
    uint32_t type;
    uint64_t config;
} CountedEvent;

/*
 * The events that every recording counts. The list is short, because a core has few counters and
 * the program may use some itself, through PAPI. The kernel multiplexes those that do not fit.
 */
extern const CountedEvent hardware_events[];

typedef struct {
    const char *name;
    int descriptor;
} OpenCounter;

typedef LIST(OpenCounter) OpenCounters;

/* Opens those events that this machine supports and permits. Only user code is counted. */
OpenCounters counters_open(Pool *pool, pid_t pid, const CountedEvent *events);

/*
 * Replaces the counters in `facts` with the counts so far, scaled up if they were multiplexed. A
 * counter that has never run is left out.
 */
void counters_read(Pool *pool, OpenCounters counters, Facts *facts);

void counters_close(OpenCounters counters);

/*
 * Returns 0 if this user may sample their own processes, and otherwise an errno. `includes_kernel`
 * asks about kernel code too.
 */
int sampling_refusal(bool includes_kernel);

#endif
