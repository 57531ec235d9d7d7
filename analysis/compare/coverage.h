/*
 * Finds what one of several compared runs could not measure. If a run lacks an item, that means
 * zero time only if its profile would have shown the item.
 */
#ifndef ANALYSIS_COMPARE_COVERAGE_H
#define ANALYSIS_COMPARE_COVERAGE_H

#include "analysis/compare/items.h"

/* The limits that the profiles of the compared runs put on the comparison. */
typedef struct {
    bool only_some_lack_kernel; /* Some runs have samples of the kernel, and others do not. */

    /* Some run cannot tell libraries, or I/O, from the program's own work. */
    bool lacks_libraries, lacks_io;

    bool has_elapsed_time; /* Some run measured its elapsed time independently of its samples. */
    bool calls_are_mixed;  /* The runs' calls were timed by different tools. */
} CommonCoverage;

CommonCoverage common_coverage(Runs runs);

/*
 * If some run cannot measure this category by itself, returns the category that holds its time in
 * that run. Otherwise returns NULL.
 */
const char *category_holder(CommonCoverage common, const char *category);

/* Returns the share of a category's time that the call stacks show in the kernel, from 0 to 1. */
double kernel_part(Run *run, const char *category);

/* Tells whether the run's idle time cannot be compared, because the run has no elapsed time. */
bool idle_is_unknown(Run *run, CommonCoverage common);

/*
 * Tells whether a run that does not list an item may still have spent time in it. The item takes
 * `seconds` in another run.
 */
bool run_may_hide(Run *run, CommonCoverage common, ItemKind kind, const ComparedItem *item,
                  double seconds);

#endif
