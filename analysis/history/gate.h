/*
 * The history gate: is a new run slower than those before it? It needs no repetitions, because the
 * history tells how much runs vary. It works on medians of log times, so that a few bad nights in
 * the history move neither the centre nor the limit.
 */
#ifndef ANALYSIS_HISTORY_GATE_H
#define ANALYSIS_HISTORY_GATE_H

#include "analysis/statistics.h"

enum { GATE_LEAST = 8, GATE_WINDOW = 20, DRIFT_WINDOW = 5 };

typedef struct {
    /*
     * Slower or faster beyond the limit; inconclusive if slower by more than the tolerance but
     * inside the limit; untested with fewer than GATE_LEAST earlier runs; else the same.
     */
    Outcome outcome;
    size_t count;     /* of the earlier runs that were used */
    double median;    /* of those, in seconds */
    double variation; /* among them: a robust standard deviation of log times */
    double ratio;     /* of the new time to the median */
    double limit;     /* the ratio beyond which it is slower; MISSING if untested */
} Gate;

/* `history` holds positive seconds, oldest first, of which the last GATE_WINDOW count. */
Gate gate_test(const double *history, size_t count, double seconds, double tolerance);

/*
 * Slow drift passes the gate, as the median follows it. This holds the last DRIFT_WINDOW runs, the
 * new one included, against up to GATE_WINDOW fixed ones. `median` and `count` are the baseline's.
 */
Gate gate_drift(Numbers baseline, Numbers history, double seconds, double tolerance);

#endif
