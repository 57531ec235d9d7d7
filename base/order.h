/* Sorts many numbers in linear time. A page sorts each figure of every rank, several times. */
#ifndef BASE_ORDER_H
#define BASE_ORDER_H

#include "base/pool.h"

/* The places of the values, that of the largest first. Ties keep their order; NaNs come last. */
size_t *order_falling(Pool *pool, const double *values, size_t count);

#endif
