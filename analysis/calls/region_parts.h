/* What a region spends its time on: computation, I/O and each MPI call. */
#ifndef ANALYSIS_CALLS_REGION_PARTS_H
#define ANALYSIS_CALLS_REGION_PARTS_H

#include "analysis/time/regions.h"

/* A part is slight if it takes less than this share of its region on every rank. */
#define SLIGHT_SHARE 0.002

typedef struct {
    const char *name, *category;
    Spread seconds; /* over the ranks that entered the region */
    bool is_minor;  /* It is a call that is slight, or is not among the longest. */
} RegionPart;

typedef LIST(RegionPart) RegionParts;

/*
 * Returns the parts, the longest first. They include the time in the region's inner regions. The
 * run owns them.
 */
RegionParts region_parts(Run *run, const Region *region);

/* Returns a region's time outside its direct children in `regions`. Only the sum is known. */
Spread region_own_seconds(Regions regions, const Region *region);

/*
 * Converts seconds that are summed over the ranks into a percentage of all ranks' time in the run.
 */
double region_run_percent(Run *run, double seconds);

#endif
