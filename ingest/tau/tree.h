/*
 * The call paths of TAU's timers. Only flat timers add up to a thread's time: a timer named
 * "main => solve" repeats a part of "solve". So a function's time goes to the paths that end in it,
 * and what those leave of it goes to the function alone.
 *
 * TAU keeps only the last callers of a path, by default one. A function that has only one caller
 * gets that caller back, which is exact. Otherwise the path starts where TAU's does.
 */
#ifndef INGEST_TAU_TREE_H
#define INGEST_TAU_TREE_H

#include "ingest/tau/names.h"
#include "ingest/tau/profile.h"

/* A path's figures are the sum of its terms' timers, each with its sign. */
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
    size_t *flat_paths; /* by timer: the path of a flat timer's function; else NO_PATH */
    bool has_samples;
    bool has_callers, lacks_callers; /* some paths have any, and some do not reach the root */
} TauTree;

/* It lives in the reading's pool. */
TauTree tau_tree(const TauProfile *profile);

#endif
