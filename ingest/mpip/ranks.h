/* Stores all that an mpiP report holds. */
#ifndef INGEST_MPIP_RANKS_H
#define INGEST_MPIP_RANKS_H

#include "ingest/mpip/parse.h"

/* Writes the report, and returns the number of calls that have a total but no figures by rank. */
size_t mpip_write(MpipReport *report, bool keep_events);

#endif
