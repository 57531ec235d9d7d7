/* The internals of timers_write(). Only files in store/write/timers/ may include this header. */
#ifndef STORE_WRITE_TIMERS_PARTS_H
#define STORE_WRITE_TIMERS_PARTS_H

#include "store/write/samples/rollup.h"
#include "store/write/timers/timers.h"

/* The paths that end in one function. */
typedef LIST(size_t) PathList;

typedef struct {
    Writer *writer;
    Pool *pool; /* freed when timers_write() returns */
    const TimedProfile *profile;
    Samples *samples;
    uint32_t *frames; /* for each path, the number of its frame in `samples` */
    LIST(PathList) functions;
    bool has_ranks;
    LIST(uint32_t) stack; /* the buffer of timed_sample() */
} Timers;

/*
 * Reads a figure through the profile's RowReader, and replaces impossible values with 0. Only
 * counters may be negative.
 */
bool timed_row(const Timers *timers, size_t path, size_t figure, double *row);

/* Returns a sample of that path, without weight or thread. It is valid until the next call. */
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
