/*
 * Keeps only some of the samples: those in a time range, those whose stacks pass through chosen
 * functions (the focus), or both. This header is private to store/write/samples/.
 */
#ifndef STORE_WRITE_SAMPLES_FILTER_H
#define STORE_WRITE_SAMPLES_FILTER_H

#include "store/write/samples/samples.h"

/*
 * What is known of a thread from outside the time range. All zeros mean that it has not been seen.
 */
typedef struct {
    bool was_seen_before, has_entered, has_left;

    /* The last context switch before the range. Its thread is 0 if there was none. */
    ThreadSwitch last_switch;
} ThreadPassage;

typedef struct {
    SampleFilter wanted;
    bool is_set;
    LIST(ThreadPassage) passages;                  /* by thread */
    LIST(bool) functions_in_focus, paths_in_focus; /* the answers found so far */
} FilterState;

/*
 * Tells whether a sample or a context switch at that time lies in the range. If a thread is also
 * seen outside the range, its state there is extended to the edge of the range.
 */
bool filter_admits_time(Samples *samples, uint32_t thread, double time);
bool filter_admits_switch(Samples *samples, const ThreadSwitch *change);

bool filter_cuts_time(const Samples *samples);

/* Tells whether the call path passes through a function in focus. Without a focus, all paths do. */
bool filter_admits_path(Samples *samples, uint32_t path);

#endif
