/*
 * Supports profiles that have too many call paths and threads to store every pair of them. The
 * reader of such a profile adds the total of each small path without naming a thread. It then
 * supplies the lost detail through these functions, so that each thread's time by activity and each
 * function's minimum and maximum stay exact.
 */
#ifndef STORE_WRITE_SAMPLES_ROLLUP_H
#define STORE_WRITE_SAMPLES_ROLLUP_H

#include "store/write/samples/samples.h"
#include "store/write/samples/thread_spread.h"

/*
 * Sets how a frame's function is spread over the threads, in place of what its samples would give.
 */
void samples_set_spread(Samples *samples, uint32_t frame, ThreadSpread spread);

/*
 * Returns the id of a sample's stack in the table call_path. That path gets a row even if it has no
 * weight.
 */
uint32_t samples_path(Samples *samples, const Sample *sample);

/* Returns a number that is equal for paths that have the same category and activity. */
unsigned samples_path_kind(const Samples *samples, uint32_t path);

/*
 * Adds a thread's weight in all small paths of the same kind as the path `example`. Call it once
 * for each thread and kind.
 */
void samples_add_rest(Samples *samples, uint32_t thread, uint32_t example, double weight);

/* Gives the thread a row even if it has no weight. */
void samples_keep_thread(Samples *samples, uint32_t thread);

#endif
