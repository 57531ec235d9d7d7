/*
 * A rank may wait for a message in a loop of its own around MPI_Test or MPI_Iprobe. Timers then
 * show most of that wait in the program's own small functions. This module finds such loops in a
 * tree of call paths with visits, and says how much of them is waiting.
 */
#ifndef ANALYSIS_TIME_POLLING_H
#define ANALYSIS_TIME_POLLING_H

#include "analysis/time/workers.h"

/* The calls that look for a message and return at once, as for matches_any(). */
#define POLLING_CALLS "MPI_Test|MPI_Testall|MPI_Testany|MPI_Testsome|MPI_Iprobe|MPI_Improbe"

/*
 * Moves the waiting part of the workers' polling loops from work to MPI in their `code`, and notes
 * it in their `polling_seconds`. Their states must not have been set yet.
 */
void count_polling_as_waiting(Run *run, const Source *source, Workers workers);

#endif
