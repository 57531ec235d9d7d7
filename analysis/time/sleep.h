/*
 * Finds the call in which a worker slept. A sleep has no call stack of its own, but a thread that
 * keeps sleeping in fsync() is also sampled in fsync() just before and after. Off-CPU samples,
 * where they exist, give the exact stack.
 */
#ifndef ANALYSIS_TIME_SLEEP_H
#define ANALYSIS_TIME_SLEEP_H

#include "analysis/time/workers.h"

/*
 * Tells whether enough of the samples next to the worker's sleeps or gaps are in calls that can
 * sleep.
 */
bool sleeps_in_system_calls(const Worker *worker);

/*
 * Adds to the worker's code the sleeps that the stacks show to be in those activities, up to `most`
 * seconds. `are_sampled` means that there are off-CPU samples.
 */
void add_explained_sleeps(Pool *pool, Worker *worker, ActivitySet explaining, bool are_sampled,
                          double most);

/*
 * Returns the worker's sleeps, each under the call path of the samples next to it, whether or not
 * that explains it. They live in the pool.
 */
CodeTimes sleeps_by_neighbour(Pool *pool, const Worker *worker);

#endif
