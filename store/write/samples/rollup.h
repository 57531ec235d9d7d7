/*
 * For a profile with too many call paths and threads to store each pair. Its writer adds a small
 * path's total under no thread, and makes up for that here, so that each thread's time by activity
 * and each function's extremes stay exact.
 */
#ifndef STORE_WRITE_SAMPLES_ROLLUP_H
#define STORE_WRITE_SAMPLES_ROLLUP_H

#include "store/write/samples/samples.h"
#include "store/write/samples/thread_spread.h"

/* Replaces the spread that the samples of a frame's function would give. */
void samples_set_spread(Samples *samples, uint32_t frame, ThreadSpread spread);

/* The id in call_path of a sample's stack. That path gets a row even if it has no weight. */
uint32_t samples_path(Samples *samples, const Sample *sample);

/* Paths of one kind have the same category and activity. */
unsigned samples_path_kind(const Samples *samples, uint32_t path);

/* A thread's weight in all the small paths of the same kind as `example`. Once for each kind. */
void samples_add_rest(Samples *samples, uint32_t thread, uint32_t example, double weight);

/* The thread gets a row even if it has no weight. */
void samples_keep_thread(Samples *samples, uint32_t thread);

#endif
