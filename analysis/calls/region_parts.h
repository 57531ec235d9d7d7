/* What a region spends its time on: computation, I/O and each MPI call. */
#ifndef ANALYSIS_CALLS_REGION_PARTS_H
#define ANALYSIS_CALLS_REGION_PARTS_H

#include "analysis/time/regions.h"

/* A part that takes less than this share of its region on every rank is slight. */
#define SLIGHT_SHARE 0.002

typedef struct {
    const char *name, *category;
    Spread seconds; /* over the ranks that entered the region */
    bool is_minor;  /* it is a call that is slight, or is not among the longest */
} RegionPart;

typedef LIST(RegionPart) RegionParts;

/* The longest first. They include the time of the regions inside it. The run owns them. */
RegionParts region_parts(Run *run, const Region *region);

/* A region's time outside those of `regions` that lie directly in it. Only the sum is known. */
Spread region_own_seconds(Regions regions, const Region *region);

/* Seconds that are summed over ranks, as a percentage of the ranks times the run's time. */
double region_run_percent(Run *run, double seconds);

#endif
