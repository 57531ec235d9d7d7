/*
 * The history gate decides whether a new run is slower than the runs before it. It needs no
 * repetitions, because the history shows how much runs vary. It uses the median and the median
 * absolute deviation of log times, so a few disturbed nights move neither the centre nor the limit.
 * Nothing here allocates or knows about profiles.
 */
#ifndef ANALYSIS_HISTORY_GATE_H
#define ANALYSIS_HISTORY_GATE_H

#include "analysis/statistics.h"

enum {
    GATE_LEAST = 8,      /* the number of earlier runs that the gate needs before it decides */
    GATE_WINDOW = 20,    /* the most earlier runs that it uses */
    GATE_LOOKBACK = 160, /* how many runs it looks back to find those */
    DRIFT_WINDOW = 5,    /* the number of recent runs that are compared with a baseline */
};

typedef struct {
    /*
     * The run is slower or faster if it lies beyond the limit. It is inconclusive if it differs in
     * either direction by more than the tolerance but stays inside the limit. It is untested if
     * there are fewer than GATE_LEAST earlier runs. Otherwise it is the same.
     */
    Outcome outcome;
    size_t count;     /* how many earlier runs were used */
    double median;    /* their median time, in seconds */
    double variation; /* a robust standard deviation of their log times */
    double ratio;     /* the new time divided by the median */
    double limit;     /* the ratio above which a run is slower; MISSING if untested */
} Gate;

/* `history` holds positive seconds, oldest first. Only the last GATE_WINDOW are used. */
Gate gate_test(const double *history, size_t count, double seconds, double tolerance);

/*
 * Tells whether the run was so much faster than its history that it has probably crashed. Many
 * profiles do not record how their program ended, so this may be the only sign.
 */
bool gate_is_implausible(const Gate *gate);

/* The same limit, for a run's time divided by that of any base. */
bool ratio_is_implausible(double ratio);

/*
 * A slow drift passes gate_test(), because the median follows it. This compares the last
 * DRIFT_WINDOW runs, the new one included, with up to GATE_WINDOW runs of a fixed baseline. The
 * result's `median` and `count` describe the baseline.
 */
Gate gate_drift(Numbers baseline, Numbers history, double seconds, double tolerance);

/*
 * The number of threads that worked is a result of a run, so runs share a history whatever their
 * thread counts. The exception is a job that is run at several thread counts in turn. This tells
 * whether the history has returned to the count `threads` so often that those runs form a history
 * of their own. `history` holds the thread count of each earlier run, oldest first.
 */
bool gate_threads_alternate(Numbers history, double threads);

#endif
