/* Stores all that an mpiP report holds. */
#ifndef INGEST_MPIP_RANKS_H
#define INGEST_MPIP_RANKS_H

#include "ingest/mpip/parse.h"

/* Returns the number of calls for which it has a total but not each rank's part. */
size_t mpip_write(MpipReport *report, bool keep_events);

#endif
