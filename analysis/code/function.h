/* One function of a profile, or a region or loop that a tool treats as one. */
#ifndef ANALYSIS_CODE_FUNCTION_H
#define ANALYSIS_CODE_FUNCTION_H

#include <stdint.h>

#include "store/classify/code_kind.h"

typedef struct {
    int64_t id;
    const char *name, *symbol, *module, *location;
    bool is_named; /* false if it stands for code without a symbol */
    bool is_kernel;
    CodeType type;
    CodeKind kind; /* what its own name and library say about it */

    /*
     * The category and the activity that hold most of its self time. The category is NULL if it is
     * unknown.
     */
    const char *category;
    Activity activity;

    double self_percent, total_percent, samples, visits;
    double self_seconds; /* ONE View's figure: its share of all samples times the longest thread */

    /* The sum over all threads, if the tool itself gives that figure, and otherwise MISSING. */
    double summed_seconds;

    /* The spread of its self time over the threads that ran it. */
    double threads, min_seconds, mean_seconds, max_seconds, deviation_percent;
} Function;

/* Tells whether most of the function's time is spent waiting in a parallel runtime. */
static inline bool function_is_waiting(const Function *function)
{
    return activity_is(function->activity, WAITING_ACTIVITIES);
}

#endif
