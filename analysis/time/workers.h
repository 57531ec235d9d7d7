/*
 * A worker is a thread that does the program's work. The other threads are helpers, such as a
 * launcher's daemon, a progress thread or an idle thread of a pool. Helpers are listed, but neither
 * counted nor judged.
 *
 * Threads that run one after another, like the steps of a script, need only one core and count as
 * one worker. A main thread that only waits for its team counts together with one thread of that
 * team. The run owns all results.
 */
#ifndef ANALYSIS_TIME_WORKERS_H
#define ANALYSIS_TIME_WORKERS_H

#include "analysis/time/state.h"
#include "analysis/time/thread_time.h"

typedef struct {
    LIST(const ThreadTime *) threads; /* empty if only whole ranks or jobs were measured */
    const Place *thread; /* the thread that ran longest; NULL if there are no threads */
    const Place *main;   /* a main thread among them, or NULL */

    /* A main thread whose sleeps are only waits for its team, or NULL. */
    const ThreadTime *waiting_main;

    const TreeUsage *usage; /* the usage of its rank, or of a job without ranks; may be NULL */
    bool is_in_openmp;

    /* The workers of one rank share a team number, from 0. Without ranks, all workers share one. */
    size_t team;

    CodeTimes code;
    double polling_seconds; /* in the program's own polling loops, and counted as time in MPI */
    double seconds[STATE_COUNT]; /* The account sets these, and they add up to its length. */
} Worker;

typedef LIST(Worker) Workers;

/*
 * Returns the workers, ordered by team, with each team's main thread first. There is at least one.
 * Their states are not set yet.
 */
Workers choose_workers(Run *run, const ThreadTimes *times);

/* Returns the time in which the worker does the program's own job: working, I/O and the kernel. */
static inline double worker_busy(const Worker *worker)
{
    return worker->seconds[STATE_WORKING] + worker->seconds[STATE_IO] +
           worker->seconds[STATE_KERNEL];
}

static inline double worker_waiting(const Worker *worker)
{
    return worker->seconds[STATE_MPI] + worker->seconds[STATE_THREADS];
}

static inline double worker_ready(const Worker *worker)
{
    return worker->seconds[STATE_SHARED_CORE] + worker->seconds[STATE_TAKEN_CORE];
}

/*
 * Returns the share of its work that a worker did in each of `count` equal parts of the run, or
 * NULL if the samples have no time stamps.
 */
double *worker_work_over_time(Run *run, const Source *source, const Worker *worker, size_t count);

#endif
