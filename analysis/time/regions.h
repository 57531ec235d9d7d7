/* The regions that a program marked, over all ranks. */
#ifndef ANALYSIS_TIME_REGIONS_H
#define ANALYSIS_TIME_REGIONS_H

#include "analysis/spread.h"
#include "analysis/table.h"

typedef struct {
    int64_t id, parent;
    int depth;
    const char *name, *path;                  /* the path joins names with a slash */
    bool is_rest;                             /* the time outside all regions */
    Spread wall, mpi, useful, entries, flops; /* over the ranks that entered it */
    Spread io, computing; /* the two parts of `useful`, if I/O calls were timed */
} Region;

typedef LIST(Region) Regions;

/*
 * Each followed by those inside it, and the longest first. None if the program marked none.
 * They come from the source of balance_of(). The run owns them.
 */
const Regions *regions_of(Run *run);

/* What a page calls it. */
static inline const char *region_title(const Region *region)
{
    return region->is_rest ? "Outside regions" : region->path;
}

/* About `limit` of the longest, in the order of regions_of(), and never one without its parent. */
Regions longest_regions(Run *run, size_t limit);

/* Up to `limit` of the longest that hold 5 % of the run, and that differ from the whole of it. */
Regions main_regions(Run *run, size_t limit);

extern const TableSpec regions_table;

#endif
