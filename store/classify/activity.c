#include "store/classify/activity.h"

#include "base/span.h"
#include "store/vocabulary.h"

const char *activity_name(Activity activity)
{
    static const char *const names[ACTIVITY_COUNT] = {
        [ACTIVITY_WORK] = "computation",
        [ACTIVITY_MATHS] = "maths libraries",
        [ACTIVITY_LIBM] = "scalar maths functions",
        [ACTIVITY_ALLOCATION] = "allocation",
        [ACTIVITY_COPY] = "copying",
        [ACTIVITY_STRING] = "string handling",
        [ACTIVITY_INTERPRETER] = "interpreter",
        [ACTIVITY_EXTENSION] = "interpreter extensions",
        [ACTIVITY_MPI] = "MPI",
        [ACTIVITY_MPI_STARTUP] = "MPI start-up",
        [ACTIVITY_OPENMP] = "OpenMP",
        [ACTIVITY_LOCK] = "locks",
        [ACTIVITY_IO] = "I/O calls",
        [ACTIVITY_FORMATTING] = "formatting for I/O",
        [ACTIVITY_PAGE_FAULT] = "page faults",
        [ACTIVITY_MAPPING] = "mapping memory",
        [ACTIVITY_YIELD] = "yielding",
        [ACTIVITY_SLEEP_CALL] = "calls that sleep",
        [ACTIVITY_SYSTEM_CALL] = "other system calls",
        [ACTIVITY_INTERRUPT] = "interrupts",
        [ACTIVITY_KERNEL] = "other kernel code",
        [ACTIVITY_IDLE_CPU] = "idle processors",
    };
    return names[activity];
}

Activity category_activity(const char *category)
{
    static const Activity activities[CATEGORY_COUNT + 1] = {
        [CATEGORY_MPI] = ACTIVITY_MPI,       [CATEGORY_OMP] = ACTIVITY_OPENMP,
        [CATEGORY_MATH] = ACTIVITY_MATHS,    [CATEGORY_SYSTEM] = ACTIVITY_KERNEL,
        [CATEGORY_PTHREAD] = ACTIVITY_LOCK,  [CATEGORY_IO] = ACTIVITY_IO,
        [CATEGORY_STRING] = ACTIVITY_STRING, [CATEGORY_MEMORY] = ACTIVITY_ALLOCATION,
    };
    if (same(category, CATEGORY_TBB))
        return ACTIVITY_LOCK;
    if (same(category, CATEGORY_IDLE))
        return ACTIVITY_IDLE_CPU;
    return category ? activities[category_named(category)] : ACTIVITY_WORK;
}
