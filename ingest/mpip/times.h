/* Checks an mpiP report's times against each other, and against its own start and stop. */
#ifndef INGEST_MPIP_TIMES_H
#define INGEST_MPIP_TIMES_H

#include "ingest/mpip/parse.h"

/*
 * If the times are impossible, warns and discards them. The run's length then comes from the start
 * and stop.
 */
void mpip_check_times(MpipReport *report, const char *name);

#endif
