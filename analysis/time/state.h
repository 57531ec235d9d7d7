/* At any moment of a run, a worker is in exactly one state. docs/model.md explains the states. */
#ifndef ANALYSIS_TIME_STATE_H
#define ANALYSIS_TIME_STATE_H

#include "store/classify/activity.h"

typedef enum {
    STATE_WORKING,
    STATE_IO,     /* including formatting and sleeping for I/O */
    STATE_KERNEL, /* in the kernel for anything but I/O and the parallel runtimes */
    STATE_MPI,
    STATE_THREADS,     /* waiting in OpenMP or for a lock, or idle while other workers run */
    STATE_SHARED_CORE, /* ready, while another of the job's threads has the core */
    STATE_TAKEN_CORE,  /* ready, while other work on the node has the core */
    STATE_ASLEEP,
    STATE_UNSEEN, /* what the tool left unexplained; it is never given to another state */
    STATE_COUNT
} State;

/* Whether time in the state lowers a run's efficiency. Unseen time may have been work. */
static inline bool state_is_lost(State state)
{
    return state != STATE_WORKING && state != STATE_IO && state != STATE_KERNEL &&
           state != STATE_UNSEEN;
}

/* Returns the state's key in JSON and CSV, such as "working" or "taken_core". */
const char *state_key(State state);

/* Returns the state of a thread that is running, or is known to be asleep, in an activity. */
State activity_state(Activity activity);

#endif
