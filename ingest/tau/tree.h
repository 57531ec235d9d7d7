/*
 * Builds call paths from TAU's timers. A flat timer such as "solve" has a function's whole time,
 * and a timer such as "main => solve" repeats the part of it that came from one caller. So each
 * such path gets its own time, and the rest of the flat timer's time goes to a path without
 * callers.
 *
 * TAU keeps only the innermost callers of a path, by default one. If the outermost function that it
 * kept has only one caller, the path is extended by that caller, which is exact. Otherwise the path
 * stays cut.
 */
#ifndef INGEST_TAU_TREE_H
#define INGEST_TAU_TREE_H

#include "ingest/tau/names.h"
#include "ingest/tau/profile.h"

/* A path's figures are a sum of timers. Each term adds or subtracts one, according to its sign. */
typedef struct {
    size_t timer;
    double sign;
} TauTerm;

typedef struct {
    TimedPath path;
    LIST(TauTerm) terms;
    bool is_openmp;
} TauPath;

typedef struct {
    LIST(TauPath) paths;
    size_t *flat_paths; /* for each flat timer, its function's path; NO_PATH for other timers */
    bool has_samples;
    /* Some paths have callers; some do not reach back to the root. */
    bool has_callers, lacks_callers;
} TauTree;

/* Builds the tree, which the reading's pool owns. */
TauTree tau_tree(const TauProfile *profile);

#endif
