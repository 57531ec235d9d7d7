/*
 * Compares how runs were set up, and decides whether their times are comparable. A setting that one
 * of two runs did not record does not count as a difference.
 */
#ifndef ANALYSIS_COMPARE_SETUP_H
#define ANALYSIS_COMPARE_SETUP_H

#include "analysis/compare/setup_fields.h"

typedef struct {
    const char *key; /* what --varying calls it: "cpu", or the name of a variable or tag */
    const char *heading;
    const char **values; /* by side; NULL where it was not recorded */
    bool is_varying;     /* the user said that it would differ */
    bool confounds;      /* it was not meant to differ, and may explain a change by itself */
} SetupDifference;

typedef LIST(SetupDifference) SetupDifferences;

/* What differs between the sides. Those that confound or were meant to differ come first. */
SetupDifferences setup_differences(Pool *pool, const Runs *sides, size_t count, Strings varying);

/* The main things that some of the runs did not record, as "processor, libraries"; or NULL. */
const char *setup_unrecorded(Pool *pool, Runs runs);

/* The first thing in which two runs differ, and their values. The key is NULL if there is none. */
typedef struct {
    const char *key, *a, *b;
} Mismatch;

/* Whether one of the names given to --varying stands for the key. */
bool setup_varies(Strings varying, const char *key);

/* A copy of the list with one more name. */
Strings setup_also_varying(Pool *pool, Strings varying, const char *name);

/* A difference in program, size, input, processor, event or tool that `varying` does not excuse. */
Mismatch setup_confounder(Run *a, Run *b, Strings varying);

/*
 * The fields that setup_confounder() looks at, as one text by which to group runs. Here a field
 * that only one run recorded does make a difference.
 */
const char *setup_signature(Run *run, Strings varying);

/* The working threads of each process; MISSING if the run did not see threads. */
double setup_threads(Run *run);

/* Whether the runs differ in the field that --varying calls `key`. */
bool setup_differs(Run *a, Run *b, const char *key);

/* A difference in program or size, which means that the runs are not repetitions. */
Mismatch setup_mismatch(Run *a, Run *b);

/* Whether --varying can take that name for these runs; and the names that it always takes. */
bool setup_knows(Runs runs, const char *name);
const char *setup_keys(Pool *pool);

#endif
