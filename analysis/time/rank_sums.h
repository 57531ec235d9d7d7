/*
 * The times that a source measured for each rank, added up over the ranks. Many metrics and shares
 * start from these sums, and one scan gives them all.
 */
#ifndef ANALYSIS_TIME_RANK_SUMS_H
#define ANALYSIS_TIME_RANK_SUMS_H

#include "analysis/run.h"

/* Each figure is MISSING if no rank has it. */
typedef struct {
    double ranks;   /* that entered the region */
    double longest; /* the elapsed time of the slowest rank */
    double user, system, mpi, io;
    double cpu;   /* user and system time, of the ranks that have both */
    double flops; /* also MISSING unless every rank counted them */

    /* The CPU time of the threads that call MPI. A rank's part is at most its elapsed time. */
    double mpi_threads_cpu;
} RankSums;

/* For a region, or for the whole run if `region` is 0. Never NULL. The run owns the result. */
const RankSums *rank_sums(Run *run, const Source *source, int64_t region);

#endif
