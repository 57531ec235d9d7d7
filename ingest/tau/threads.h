/* Decides which of the threads in TAU's files belong to the run. */
#ifndef INGEST_TAU_THREADS_H
#define INGEST_TAU_THREADS_H

#include "ingest/tau/profile.h"
#include "store/write/timers/timers.h"

/*
 * Fills `timed->threads`. Returns, for each of the profile's threads, its index in that list, or
 * NOT_FOUND if it was left out. `seconds` has each thread's elapsed time, or MISSING if it has no
 * timers. GPU streams and the files of an earlier run are left out. Those get a warning, and so do
 * missing ranks.
 */
const size_t *tau_choose_threads(const TauProfile *profile, const double *seconds,
                                 TimedProfile *timed);

#endif
