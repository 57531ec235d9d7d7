/*
 * The counter quantities of one place or interval: those that were counted, and those that can be
 * derived from them.
 */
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
    double uncounted_percent; /* of the run, for the counter behind it that ran least */
} Quantity;

#define ABSENT ((Quantity){MISSING, BASIS_ABSENT})

/* They live in the run's pool, and start out absent. */
typedef struct Quantities Quantities;

Quantities *quantities_new(Run *run);
void quantities_clear(Quantities *quantities);

/* Adds to a counted quantity. A missing value adds nothing. */
void quantities_add(Quantities *quantities, const char *key, double value);

/* Notes that a counter behind the quantity ran for only that share of the time. */
void quantities_note_running(Quantities *quantities, const char *key, double running_percent);

/* Makes a quantity absent, whatever was counted, until the quantities are cleared. */
void quantities_withhold(Quantities *quantities, const char *key);

/* Absent for a key that the model does not have. */
Quantity quantity_of(Quantities *quantities, const char *key);

/* A figure from counters that ran for less than this is shown as an extrapolation. */
enum { SCANT_RUNNING_PERCENT = 10 };

/* The share of the run that it was extrapolated from, if that is scant; else MISSING. */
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
