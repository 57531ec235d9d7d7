/*
 * Where a run's time went, as the Summary's bar shows it: the mean over its workers, in parts that
 * add up to its length. The parts are the states of analysis/time/state.h, some of them divided.
 */
#ifndef ANALYSIS_TIME_BREAKDOWN_H
#define ANALYSIS_TIME_BREAKDOWN_H

#include "analysis/time/account.h"

typedef struct {
    const char *key, *title;
    const char *colour; /* a name in the palette */
    State state;
    double seconds; /* a weight if the account is not timed */
} TimePart;

typedef LIST(TimePart) TimeParts;

/* The parts that have any time, in the order of the states. They live in the run's pool. */
TimeParts time_parts(Run *run, const Account *account);

/* The parts of account_of(). */
extern const TableSpec time_table;

#endif
