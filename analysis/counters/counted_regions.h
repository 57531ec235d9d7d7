/*
 * The parts of a run that have counts of their own: the whole run, and the regions that it marked.
 */
#ifndef ANALYSIS_COUNTERS_COUNTED_REGIONS_H
#define ANALYSIS_COUNTERS_COUNTED_REGIONS_H

#include "analysis/counters/set.h"
#include "analysis/table.h"

typedef struct {
    const CounterSet *set;
    const char *name; /* NULL for the whole run */
    double seconds;
} CountedRegion;

typedef LIST(CountedRegion) CountedRegions;

/*
 * Returns the whole run, unless only regions were measured, and then the regions, the longest
 * first. The list is empty if `source` is NULL or has no counters. The run owns it.
 */
CountedRegions counted_regions(Run *run, const Source *source);

static inline Quantity region_quantity(const CountedRegion *region, const char *key)
{
    return quantity_of(region->set->domains.items->quantities, key);
}

/* Returns the first source that has rates for each CPU, or NULL. */
const Source *rated_source(Run *run);

/*
 * These return the mean number of calls and the mean seconds, over the CPUs that entered the
 * region.
 */
double region_calls(const CountedRegion *region);
double region_mean_seconds(const CountedRegion *region);

/* Tells whether each call is so short that much of the count may be the markers' own overhead. */
bool region_is_overhead(const CountedRegion *region);

/* This table has a row for each region of rated_source(), in the order of counted_regions(). */
extern const TableSpec region_rates_table;

#endif
