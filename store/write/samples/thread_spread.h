/*
 * Describes how the weight of a function or a loop is spread over the threads that ran it. Start
 * with all zeros.
 */
#ifndef STORE_WRITE_SAMPLES_THREAD_SPREAD_H
#define STORE_WRITE_SAMPLES_THREAD_SPREAD_H

#include "base/number.h"

typedef struct {
    double count, least, most; /* the number of threads, and the smallest and largest weight */
    double percents, squares;  /* the sum of its share in each thread, and of their squares */
} ThreadSpread;

/* Adds a thread in which the code has `weight`, out of the thread's total weight `whole`. */
static inline void spread_add_thread(ThreadSpread *spread, double weight, double whole)
{
    double percent = 100 * weight / whole;
    spread->least = spread->count > 0 ? fmin(spread->least, weight) : weight;
    spread->most = fmax(spread->most, weight);
    spread->count++;
    spread->percents += percent;
    spread->squares += percent * percent;
}

/* Returns the standard deviation of the code's share in each thread, in percentage points. */
static inline double spread_deviation(const ThreadSpread *spread)
{
    double scatter = spread->squares - ratio(spread->percents * spread->percents, spread->count);
    return sqrt(ratio(fmax(scatter, 0), spread->count - 1));
}

#endif
