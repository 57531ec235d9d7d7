/* Which of the threads in TAU's files belong to the run. */
#ifndef INGEST_TAU_THREADS_H
#define INGEST_TAU_THREADS_H

#include "ingest/tau/profile.h"
#include "store/write/timers/timers.h"

/*
 * Fills `timed->threads`, and gives each of the profile's threads its place there, or NOT_FOUND.
 * `seconds` is each one's elapsed time, or MISSING if it has no timers. It leaves out the streams
 * of GPUs and the files of an earlier run, and warns of those and of missing ranks.
 */
const size_t *tau_choose_threads(const TauProfile *profile, const double *seconds,
                                 TimedProfile *timed);

#endif
