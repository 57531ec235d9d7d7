/*
 * Keeps only a part of the samples: a stretch of time, the stacks through some functions, or both.
 * For the files of store/write/samples/ alone.
 */
#ifndef STORE_WRITE_SAMPLES_FILTER_H
#define STORE_WRITE_SAMPLES_FILTER_H

#include "store/write/samples/samples.h"

/* What is known of a thread from outside the stretch. Zeroed, it has not been seen. */
typedef struct {
    bool was_seen_before, has_entered, has_left;
    ThreadSwitch last_switch; /* before the stretch; its thread is 0 if there was none */
} ThreadPassage;

typedef struct {
    SampleFilter wanted;
    bool is_set;
    LIST(ThreadPassage) passages;                  /* by thread */
    LIST(bool) functions_in_focus, paths_in_focus; /* as far as they have been looked at */
} FilterState;

/*
 * Whether a sample or a switch at that time lies in the stretch. A thread that is also seen outside
 * it is carried to its edges, in the state that it had there.
 */
bool filter_admits_time(Samples *samples, uint32_t thread, double time);
bool filter_admits_switch(Samples *samples, const ThreadSwitch *change);

bool filter_cuts_time(const Samples *samples);

/* Whether the call path passes through a function in the focus. True if there is no focus. */
bool filter_admits_path(Samples *samples, uint32_t path);

#endif
