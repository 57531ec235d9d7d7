/*
 * The counter quantities of one place or interval: those that were counted, and those that can be
 * derived from them.
 */
#ifndef ANALYSIS_COUNTERS_QUANTITIES_H
#define ANALYSIS_COUNTERS_QUANTITIES_H

#include "analysis/counters/model.h"

typedef enum {
    BASIS_ABSENT,
    BASIS_PARTIAL, /* The value is a lower bound. */
    BASIS_DERIVED,
    BASIS_MEASURED,
} Basis;

typedef struct {
    double value; /* MISSING if it is absent */
    Basis basis;

    /* The largest share of the run for which one of the counters behind it did not run. */
    double uncounted_percent;
} Quantity;

#define ABSENT ((Quantity){MISSING, BASIS_ABSENT})

/* A set of quantities lives in the run's pool. Every quantity starts out absent. */
typedef struct Quantities Quantities;

Quantities *quantities_new(Run *run);
void quantities_clear(Quantities *quantities);

/* Adds to a counted quantity. A missing value adds nothing. */
void quantities_add(Quantities *quantities, const char *key, double value);

/* Records that a counter behind the quantity ran for only that share of the time. */
void quantities_note_running(Quantities *quantities, const char *key, double running_percent);

/* Makes a quantity absent, whatever was counted, until the quantities are cleared. */
void quantities_withhold(Quantities *quantities, const char *key);

/* Returns a quantity, deriving it if necessary. It is absent if the model does not have the key. */
Quantity quantity_of(Quantities *quantities, const char *key);

/*
 * A figure from counters that ran for less than this share of the time is shown as an
 * extrapolation.
 */
enum { SCANT_RUNNING_PERCENT = 10 };

/*
 * Returns the share of the run that a quantity was counted for, if that is below
 * SCANT_RUNNING_PERCENT. Otherwise returns MISSING.
 */
static inline double quantity_scant_percent(Quantity quantity)
{
    double running = 100 - quantity.uncounted_percent;
    return running < SCANT_RUNNING_PERCENT ? running : MISSING;
}

static inline double quantity_value(Quantities *quantities, const char *key)
{
    return quantity_of(quantities, key).value;
}

#endif
