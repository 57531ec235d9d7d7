/* One MPI rank's times, in a region or in the whole run. Any figure may be missing. */
#ifndef ANALYSIS_TIME_RANK_H
#define ANALYSIS_TIME_RANK_H

#include <stdint.h>

#include "base/list.h"

typedef struct {
    int64_t process, node;
    const char *host;
    double rank, wall, user, system, mpi, io, flops, memory, sent, received;
    double started;
    double polling;   /* the waiting in its own loops around polling calls, which `mpi` lacks */
    double useful;    /* the time outside MPI and outside that waiting */
    double computing; /* the useful time minus the time in I/O */
    double waiting;   /* the wall time minus the useful time */
    double sampled;   /* the CPU time that was sampled in its main thread */
} Rank;

typedef LIST(Rank) Ranks;

#endif
