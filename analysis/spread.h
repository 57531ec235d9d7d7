/* The sum, minimum and maximum of a figure over ranks or threads. A zeroed Spread is empty. */
#ifndef ANALYSIS_SPREAD_H
#define ANALYSIS_SPREAD_H

#include "base/number.h"

typedef struct {
    size_t count;
    double sum, min, max;

    /*
     * The ranks or threads that have the minimum and the maximum. In a tie, the first one is kept.
     */
    double min_at, max_at;
} Spread;

/* Adds the value of the rank or thread `at`. A missing value is left out. */
static inline void spread_add(Spread *spread, double value, double at)
{
    if (!known(value))
        return;
    if (!spread->count || value < spread->min) {
        spread->min = value;
        spread->min_at = at;
    }
    if (!spread->count || value > spread->max) {
        spread->max = value;
        spread->max_at = at;
    }
    spread->sum += value;
    spread->count++;
}

/* Returns the spread, with all its figures set to MISSING if it is empty. */
static inline Spread spread_result(Spread spread)
{
    return spread.count ? spread : (Spread){0, MISSING, MISSING, MISSING, MISSING, MISSING};
}

static inline double spread_mean(Spread spread)
{
    return ratio(spread.sum, (double)spread.count);
}

#endif
