/* The parts of timers_write(), for the files of store/write/timers/ alone. */
#ifndef STORE_WRITE_TIMERS_PARTS_H
#define STORE_WRITE_TIMERS_PARTS_H

#include "store/write/samples/rollup.h"
#include "store/write/timers/timers.h"

/* The paths that end in one function. */
typedef LIST(size_t) PathList;

typedef struct {
    Writer *writer;
    Pool *pool; /* ends with timers_write() */
    const TimedProfile *profile;
    Samples *samples;
    uint32_t *frames; /* by path: its number in `samples` */
    LIST(PathList) functions;
    bool has_ranks;
    LIST(uint32_t) stack; /* of timed_sample() */
} Timers;

/* Reads a figure as the profile does. Only counters may be negative, and none is absurd. */
bool timed_row(const Timers *timers, size_t path, size_t figure, double *row);

/* A sample of that path, with no weight and no thread. Valid until the next call. */
Sample timed_sample(Timers *timers, size_t path);

/* The id of a thread's row in `process`. */
static inline int64_t timed_process(const Timers *timers, size_t thread)
{
    return timers->has_ranks ? timers->profile->threads.items[thread].process + 1 : 1;
}

/* Adds the paths to `samples`. */
void add_timed_paths(Timers *timers);

void write_timed_calls(Timers *timers, bool keep_events);

#endif
