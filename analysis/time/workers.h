/* The size of a run, for scaling: the threads that share its work, in all processes. */
#ifndef ANALYSIS_TIME_WORKERS_H
#define ANALYSIS_TIME_WORKERS_H

#include "analysis/time/places.h"

/* Whether it belongs to a process beside the ranks, such as mpirun. */
bool thread_is_launcher(const Places *places, const Place *thread);

/* True of a main thread, and false of the helpers that a runtime starts for progress or I/O. */
bool thread_is_working(const Places *places, const Place *thread);

/* The working threads, or the ranks if those are more; MISSING if the run tells neither. */
double workers_of(Run *run);

#endif
