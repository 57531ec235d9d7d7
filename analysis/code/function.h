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
    CodeKind kind; /* by its own name and library */

    /* Those that hold most of its self time. The category is NULL if nothing tells it. */
    const char *category;
    Activity activity;

    double self_percent, total_percent, samples, visits;
    double self_seconds; /* ONE View's figure: its share of all samples times the longest thread */
    double summed_seconds; /* over all threads, if that is the tool's own figure; else MISSING */

    /* Over the threads that ran it. No thread spent more than max_seconds in it. */
    double threads, min_seconds, mean_seconds, max_seconds, deviation_percent;
} Function;

/* Whether most of its time is spent waiting in a parallel runtime. */
static inline bool function_is_waiting(const Function *function)
{
    return activity_is(function->activity, WAITING_ACTIVITIES);
}

#endif
