/*
 * Finds what one of several compared runs could not measure. If a run lacks an item, that means
 * zero time only if its profile would have shown the item.
 */
#ifndef ANALYSIS_COMPARE_COVERAGE_H
#define ANALYSIS_COMPARE_COVERAGE_H

#include "analysis/compare/items.h"

/* How the runs' profiles differ. */
typedef struct {
    bool only_some_lack_kernel;     /* some were sampled with the kernel, and others without */
    bool lacks_libraries, lacks_io; /* some cannot tell those from the program's own work */
    bool has_elapsed_time;          /* some measured it apart from their samples */
    bool calls_are_mixed;           /* they are from different tools */
} CommonCoverage;

CommonCoverage common_coverage(Runs runs);

/* The category that holds this one's time in a run that cannot tell them apart; else NULL. */
const char *category_holder(CommonCoverage common, const char *category);

/* The part of a category's time that the stacks show to be in the kernel, from 0 to 1. */
double kernel_part(Run *run, const char *category);

/* Whether the run lacks the elapsed time that would make its idle time like the others'. */
bool idle_is_unknown(Run *run, CommonCoverage common);

/* Whether a run without the item, which takes `seconds` in another run, may still have it. */
bool run_may_hide(Run *run, CommonCoverage common, ItemKind kind, const ComparedItem *item,
                  double seconds);

#endif
