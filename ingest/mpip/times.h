/* Checks an mpiP report's times against each other, and against its own start and stop. */
#ifndef INGEST_MPIP_TIMES_H
#define INGEST_MPIP_TIMES_H

#include "ingest/mpip/parse.h"

/* If they cannot be true, warns and forgets them. The start and stop then give the run's length. */
void mpip_check_times(MpipReport *report, const char *name);

#endif
