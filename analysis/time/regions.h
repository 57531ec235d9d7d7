/* The regions that a program marked, over all ranks. */
#ifndef ANALYSIS_TIME_REGIONS_H
#define ANALYSIS_TIME_REGIONS_H

#include "analysis/spread.h"
#include "analysis/table.h"

typedef struct {
    int64_t id, parent;
    int depth;
    const char *name, *path; /* The path joins the names of the outer regions with slashes. */
    bool is_rest;            /* It stands for the time outside all regions. */
    Spread wall, mpi, useful, entries, flops; /* over the ranks that entered it */
    Spread io, computing; /* the two parts of `useful`, if I/O calls were timed */
} Region;

typedef LIST(Region) Regions;

/*
 * Returns the regions, the longest first, each followed by those inside it. The list is empty if
 * the program marked none. They come from the source of balance_of(). The run owns them.
 */
const Regions *regions_of(Run *run);

/* Returns the name that pages give the region. */
static inline const char *region_title(const Region *region)
{
    return region->is_rest ? "Outside regions" : region->path;
}

/*
 * Returns about `limit` of the longest regions, in the order of regions_of(), and never one without
 * its parent.
 */
Regions longest_regions(Run *run, size_t limit);

/*
 * Returns up to `limit` of the longest regions that take at least 5 % of the run, but not all of
 * it.
 */
Regions main_regions(Run *run, size_t limit);

extern const TableSpec regions_table;

#endif
