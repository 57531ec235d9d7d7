/*
 * Shares a sequence of items among threads, and hands the results back in their order, so that the
 * outcome is the same with any number of threads. Only a few items per thread exist at a time.
 */
#ifndef BASE_PIPELINE_H
#define BASE_PIPELINE_H

#include <stdbool.h>

#include "base/pool.h"

/* Login nodes are shared, so no more than USUAL_THREAD_LIMIT threads work unless the user asks. */
enum { USUAL_THREAD_LIMIT = 8, THREAD_LIMIT = 64 };

typedef struct {
    void *context;

    /* Makes the next item in a pool of its own; NULL at the end. One thread at a time calls it. */
    void *(*take)(void *context, Pool *pool);

    /* Runs on many items at once, so it may change nothing but its item. */
    void (*work)(void *item);

    /* Gets each item in turn, in the caller's thread, before its pool ends. False stops all. */
    bool (*finish)(void *context, void *item);
} PipelineStages;

/* How many threads to use when so many are asked for, as pipeline_run() takes them. */
size_t pipeline_threads(size_t asked);

/*
 * `threads` counts the caller, and 0 asks for one on each core that the process may use. None is
 * started for a single item. False if `finish` was.
 */
bool pipeline_run(PipelineStages plan, size_t threads);

#endif
