/*
 * Compares how runs were set up, and decides whether their times are comparable. A confounder is an
 * unintended difference that could explain a change in time by itself. A setting that one of two
 * runs did not record does not count as a difference.
 */
#ifndef ANALYSIS_COMPARE_SETUP_H
#define ANALYSIS_COMPARE_SETUP_H

#include "analysis/compare/setup_fields.h"

typedef struct {
    /* The name that --varying takes for it, such as "cpu", or the name of a variable or tag. */
    const char *key;

    const char *heading;
    const char **values; /* the value on each side; NULL where it was not recorded */
    bool is_varying;     /* The user said that it would differ. */
    bool confounds; /* It was not meant to differ, and may explain a change in time by itself. */
} SetupDifference;

typedef LIST(SetupDifference) SetupDifferences;

/* Lists what differs between the sides. Confounders and intended differences come first. */
SetupDifferences setup_differences(Pool *pool, const Runs *sides, size_t count, Strings varying);

/*
 * Lists the main settings that some run did not record, as in "processor, libraries", or returns
 * NULL.
 */
const char *setup_unrecorded(Pool *pool, Runs runs);

/* The first setting in which two runs differ, with its values. The key is NULL if there is none. */
typedef struct {
    const char *key, *a, *b;
} Mismatch;

/* Tells whether one of the names that were given to --varying stands for the key. */
bool setup_varies(Strings varying, const char *key);

/* Returns a copy of the list with one more name. */
Strings setup_also_varying(Pool *pool, Strings varying, const char *name);

/* Finds a difference in program, size, input, processor, event or tool that is not in `varying`. */
Mismatch setup_confounder(Run *a, Run *b, Strings varying);

/*
 * Joins the fields that setup_confounder() compares into one text, by which runs can be grouped.
 * Unlike setup_confounder(), this tells two runs apart if only one of them recorded a field.
 */
const char *setup_signature(Run *run, Strings varying);

/* Returns the working threads per process, or MISSING if the profile does not show threads. */
double setup_threads(Run *run);

/* Tells whether the runs differ in the field that --varying calls `key`. */
bool setup_differs(Run *a, Run *b, const char *key);

/* Finds a difference in program or size, which means that the runs are not repetitions. */
Mismatch setup_mismatch(Run *a, Run *b);

/*
 * setup_knows() tells whether --varying accepts that name for these runs. setup_keys() lists the
 * names that it accepts for any runs.
 */
bool setup_knows(Runs runs, const char *name);
const char *setup_keys(Pool *pool);

#endif
