/*
 * What the extremes and means over ranks tell of the balance, where there are no times by rank.
 * The rank that is least in MPI need not be the one that ran shortest, so the busiest rank's time
 * outside MPI is known only to within the spread of the ranks' elapsed times.
 */
#ifndef ANALYSIS_TIME_BALANCE_BOUNDS_H
#define ANALYSIS_TIME_BALANCE_BOUNDS_H

#include "analysis/run.h"

typedef struct {
    const Source *source;
    double wall, mean_useful;
    double busiest_low, busiest_high; /* the bounds on the largest time outside MPI */
    double least_mpi, least_mpi_rank; /* the rank may be missing */
} BalanceBounds;

/* NULL if no source has those figures of several ranks. The run owns it. */
const BalanceBounds *balance_bounds_of(Run *run);

#endif
