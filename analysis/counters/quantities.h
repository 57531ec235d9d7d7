/* The quantities of one place or time: those that were counted, and all that follow from them. */
#ifndef ANALYSIS_COUNTERS_QUANTITIES_H
#define ANALYSIS_COUNTERS_QUANTITIES_H

#include "analysis/counters/model.h"

typedef enum {
    BASIS_ABSENT,
    BASIS_PARTIAL, /* a lower bound */
    BASIS_DERIVED,
    BASIS_MEASURED,
} Basis;

typedef struct {
    double value; /* MISSING if it is absent */
    Basis basis;
} Quantity;

#define ABSENT ((Quantity){MISSING, BASIS_ABSENT})

/* They live in the run's pool, and start out absent. */
typedef struct Quantities Quantities;

Quantities *quantities_new(Run *run);
void quantities_clear(Quantities *quantities);

/* Adds to a counted quantity. A missing value adds nothing. */
void quantities_add(Quantities *quantities, const char *key, double value);

/* Absent for a key that the model does not have. */
Quantity quantity_of(Quantities *quantities, const char *key);

static inline double quantity_value(Quantities *quantities, const char *key)
{
    return quantity_of(quantities, key).value;
}

#endif
