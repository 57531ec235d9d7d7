/*
 * Bounds on the load balance, for profiles that have only the least, mean and largest times over
 * the ranks. The rank with the least MPI time need not be the one with the shortest elapsed time.
 * The busiest rank's time outside MPI is therefore known only to within the spread of the ranks'
 * elapsed times.
 */
#ifndef ANALYSIS_TIME_BALANCE_BOUNDS_H
#define ANALYSIS_TIME_BALANCE_BOUNDS_H

#include "analysis/run.h"

typedef struct {
    const Source *source;
    double wall, mean_useful;
    double busiest_low, busiest_high; /* the bounds on the largest time outside MPI */
    double least_mpi, least_mpi_rank; /* The rank may be MISSING. */
} BalanceBounds;

/* Returns NULL if no source has these figures for several ranks. The run owns the result. */
const BalanceBounds *balance_bounds_of(Run *run);

#endif
