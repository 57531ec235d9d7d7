/* How the weight of a function or a loop is spread over the threads that ran it. Start one zeroed.
 */
#ifndef STORE_WRITE_SAMPLES_THREAD_SPREAD_H
#define STORE_WRITE_SAMPLES_THREAD_SPREAD_H

#include "base/number.h"

typedef struct {
    double count, least, most; /* The last two are weights. */
    double percents, squares;  /* sums of its shares of those threads */
} ThreadSpread;

/* `whole` is all the weight of that thread. */
static inline void spread_add_thread(ThreadSpread *spread, double weight, double whole)
{
    double percent = 100 * weight / whole;
    spread->least = spread->count > 0 ? fmin(spread->least, weight) : weight;
    spread->most = fmax(spread->most, weight);
    spread->count++;
    spread->percents += percent;
    spread->squares += percent * percent;
}

/* The standard deviation of its shares, in percentage points. */
static inline double spread_deviation(const ThreadSpread *spread)
{
    double scatter = spread->squares - ratio(spread->percents * spread->percents, spread->count);
    return sqrt(ratio(fmax(scatter, 0), spread->count - 1));
}

#endif
