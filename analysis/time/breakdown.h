/*
 * Where a run's time went, as the Summary's bar shows it: the mean over its workers, in parts that
 * add up to its length. The parts are the states of analysis/time/state.h, some of them divided.
 */
#ifndef ANALYSIS_TIME_BREAKDOWN_H
#define ANALYSIS_TIME_BREAKDOWN_H

#include "analysis/time/account.h"

/* A part or state with less than this share of the run is too small to draw or name by itself. */
#define VISIBLE_SHARE 0.005

typedef struct {
    const char *key, *title;
    const char *colour; /* a name in the palette */
    State state;
    double seconds; /* a sample weight if the account has no seconds */
} TimePart;

typedef LIST(TimePart) TimeParts;

/* Returns the parts that have any time, in the order of the states. They live in the run's pool. */
TimeParts time_parts(Run *run, const Account *account);

/* These return the title and colour of a whole state, and of the part that holds an activity. */
TimePart state_part(State state);
TimePart activity_part(Activity activity);

/* This table has the parts of account_of(). */
extern const TableSpec time_table;

#endif
