/*
 * The roofline model: each region's floating-point rate against its arithmetic intensity, which is
 * its operations per byte of memory traffic. The user supplies the peaks, and they are never
 * guessed.
 */
#ifndef ANALYSIS_COUNTERS_ROOFLINE_H
#define ANALYSIS_COUNTERS_ROOFLINE_H

#include "analysis/counters/counted_regions.h"

/* What all the run's nodes can reach together. A peak is MISSING if it was not supplied. */
typedef struct {
    double gflops_per_second, gb_per_second;

    /* If several ranks ran on unknown hosts, this is MISSING, and so are the peaks. */
    double nodes;
} Peaks;

/* Takes the peaks from the run's tuning, or else from its tags peak_gflops and peak_bandwidth. */
Peaks peaks_of(Run *run);

/* Clock rates vary, so a true rate may exceed a measured peak by this factor. */
#define PEAK_TOLERANCE 1.1

typedef struct {
    const char *name; /* of a region or a function; NULL for the whole run */
    double seconds;
    double flops_per_byte, gflops_per_second, gb_per_second;

    /*
     * The GFLOP/s that the peaks allow at this intensity. It is MISSING unless both peaks are
     * known.
     */
    double roof;

    bool is_above_peak;
} RooflinePoint;

typedef struct {
    const Source *source; /* NULL if no source has a point */
    Peaks peaks;
    LIST(RooflinePoint) points; /* those of counted_regions(), then the hottest functions */

    /* The traffic is estimated from last-level cache misses, so it is a lower bound. */
    bool is_from_misses;
} Roofline;

/* Returns the roofline, which the run owns. */
const Roofline *roofline_of(Run *run);

/* This table has a row for each point. */
extern const TableSpec roofline_table;

#endif
