#include "analysis/time/state.h"

const char *state_key(State state)
{
    static const char *const keys[STATE_COUNT] = {
        [STATE_WORKING] = "working",       [STATE_IO] = "io",
        [STATE_KERNEL] = "kernel",         [STATE_MPI] = "mpi",
        [STATE_THREADS] = "threads",       [STATE_SHARED_CORE] = "shared_core",
        [STATE_TAKEN_CORE] = "taken_core", [STATE_ASLEEP] = "asleep",
        [STATE_UNSEEN] = "unseen",
    };
    return keys[state];
}

State activity_state(Activity activity)
{
    if (activity_is(activity, WORKING_ACTIVITIES))
        return STATE_WORKING;
    if (activity_is(activity, IO_ACTIVITIES))
        return STATE_IO;
    if (activity_is(activity, KERNEL_ACTIVITIES))
        return STATE_KERNEL;
    if (activity_is(activity, MPI_ACTIVITIES))
        return STATE_MPI;
    return activity_is(activity, THREADING_ACTIVITIES) ? STATE_THREADS : STATE_ASLEEP;
}
