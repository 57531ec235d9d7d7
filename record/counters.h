/* Counts events in a process and in all that it starts, from when its program starts. */
#ifndef RECORD_COUNTERS_H
#define RECORD_COUNTERS_H

#include <sys/types.h>

#include "ingest/record/facts.h"

typedef struct {
    const char *name; /* as perf calls it; NULL ends a list */
    uint32_t type;
    uint64_t config;
} CountedEvent;

/* Few enough for the counters of any core, so that the program's own use of PAPI finds room. */
extern const CountedEvent hardware_events[];

typedef struct {
    const char *name;
    int descriptor;
} OpenCounter;

typedef LIST(OpenCounter) OpenCounters;

/* Those of the events that this machine has and allows. Only user code is counted. */
OpenCounters counters_open(Pool *pool, pid_t pid, const CountedEvent *events);

/* Replaces the facts' counters with the counts so far. */
void counters_read(Pool *pool, OpenCounters counters, Facts *facts);

void counters_close(OpenCounters counters);

/* Gives 0 if this user may sample their own processes, with or without the kernel, or an errno. */
int sampling_refusal(bool includes_kernel);

#endif
