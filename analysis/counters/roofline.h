/*
 * The roofline: each region's floating-point rate against its operations for each byte of memory
 * traffic, from any tool that counted both. The ceilings are supplied, and never guessed.
 */
#ifndef ANALYSIS_COUNTERS_ROOFLINE_H
#define ANALYSIS_COUNTERS_ROOFLINE_H

#include "analysis/counters/counted_regions.h"

/* What all the run's nodes can reach together. Either is MISSING if it was not supplied. */
typedef struct {
    double gflops_per_second, gb_per_second;
    double nodes; /* MISSING, and so are the peaks, for several ranks on unknown hosts */
} Peaks;

/* From the run's tuning, or else from its tags peak_gflops and peak_bandwidth. */
Peaks peaks_of(Run *run);

/* Clocks vary, so a true rate may pass a measured peak by this factor. */
#define PEAK_TOLERANCE 1.1

typedef struct {
    const CountedRegion *region;
    double flops_per_byte, gflops_per_second, gb_per_second;
    double roof; /* the GFLOP/s that the peaks allow at this intensity; MISSING without both */
    bool is_above_peak;
} RooflinePoint;

typedef struct {
    const Source *source; /* NULL if no source has a point */
    Peaks peaks;
    LIST(RooflinePoint) points; /* in the order of counted_regions() */
    bool is_from_misses;        /* the traffic is a lower bound, from last-level cache misses */
} Roofline;

/* The run owns it. */
const Roofline *roofline_of(Run *run);

/* A row for each point. */
extern const TableSpec roofline_table;

#endif
