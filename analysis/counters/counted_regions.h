/* The parts of a run that were counted apart: the regions that it marked, or else all of it. */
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
 * The whole run, unless only regions were measured, and then the regions, the longest first. None
 * if the source is NULL or has no counters. The run owns them.
 */
CountedRegions counted_regions(Run *run, const Source *source);

static inline Quantity region_quantity(const CountedRegion *region, const char *key)
{
    return quantity_of(region->set->domains.items->quantities, key);
}

/* The first source that has rates by CPU, or NULL. */
const Source *rated_source(Run *run);

/* The mean calls and the mean seconds of the CPUs that entered the region. */
double region_calls(const CountedRegion *region);
double region_mean_seconds(const CountedRegion *region);

/* Whether a call is so short that the markers' own work may be much of what was counted. */
bool region_is_overhead(const CountedRegion *region);

/* The regions of rated_source(), in the order of counted_regions(). */
extern const TableSpec region_rates_table;

#endif
