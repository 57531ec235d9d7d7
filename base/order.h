/*
 * Sorts many numbers with a radix sort. A report sorts each figure of every rank several times, and
 * with qsort() a report of 100,000 ranks takes about an eighth longer.
 */
#ifndef BASE_ORDER_H
#define BASE_ORDER_H

#include "base/pool.h"

/*
 * Returns the indexes of the values in descending order of value. Equal values keep their order,
 * and NaNs come last.
 */
size_t *order_falling(Pool *pool, const double *values, size_t count);

/* Sorts the values in place, in ascending order. NaNs come first. */
void sort_rising(double *values, size_t count);

#endif
