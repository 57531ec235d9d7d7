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
 * Adds sleep to the worker's `code` where the call stacks show that it slept in one of the
 * activities `explaining`. It adds at most `most` seconds. `are_sampled` means that there are
 * off-CPU samples.
 */
void add_explained_sleeps(Pool *pool, Worker *worker, ActivitySet explaining, bool are_sampled,
                          double most);

/*
 * Returns all the worker's sleep, attributed to the call paths of the samples just before and after
 * it, even where those paths are unlikely to have slept. The pool owns the result.
 */
CodeTimes sleeps_by_neighbour(Pool *pool, const Worker *worker);

#endif
