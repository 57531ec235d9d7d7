/*
 * A stored run, as everything in analysis/ sees it. What is computed about a run is kept with it,
 * in its pool. The analysis asks for data and never for a tool; each figure comes from one source.
 */
#ifndef ANALYSIS_RUN_H
#define ANALYSIS_RUN_H

#include "base/error.h"
#include "base/intern.h"
#include "base/value.h"
#include "store/run_types.h"

typedef struct {
    int64_t id;
    size_t index; /* in the run's list */
    const char *format, *kind, *path, *tool;
} Source;

static inline const char *source_title(const Source *source)
{
    return source->tool ? source->tool : source->format;
}

typedef struct {
    const char *code, *text;
} Warning;

typedef struct {
    Pool *pool;
    struct Store *store; /* see analysis/run_store.h */
    int64_t serial;
    const char *id, *label, *app, *command, *user, *job;
    const char *started; /* ISO 8601 */
    Tags tags;
    LIST(Source) sources; /* the most believed first */
    LIST(Warning) warnings;
    const struct Tuning *tuning; /* of the rules; set it before any is tried. NULL is the usual */

    Interner memo_keys, memo_names;
    LIST(const void *) memos;
} Run;

typedef LIST(Run *) Runs;

/* The value of a property of the run, from the first source that has it; or NULL. */
const char *run_property(Run *run, const char *section, const char *key);

/* Calls `compute` once for each subject and scope, and from then on gives the same result. */
typedef const void *Computation(Run *run, const void *subject, int64_t scope);
const void *run_memo(Run *run, Computation *compute, const void *subject, int64_t scope);

/* The same for a subject that is a string, wherever that is kept. */
const void *run_memo_named(Run *run, Computation *compute, const char *name, int64_t scope);

#endif
