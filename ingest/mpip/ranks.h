/* Stores all that an mpiP report holds. */
#ifndef INGEST_MPIP_RANKS_H
#define INGEST_MPIP_RANKS_H

#include "ingest/mpip/parse.h"

/* What the report's options, or a cut, have kept from it. */
typedef struct {
    size_t calls_without_total, calls_without_ranks;
} MpipGaps;

MpipGaps mpip_write(MpipReport *report, bool keep_events);

#endif
