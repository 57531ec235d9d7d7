/*
 * A stored run, as the rest of analysis/ sees it. A run has one or more sources, each of which is
 * what one tool measured. Whatever is computed about a run is cached in the run's pool. The
 * analysis asks for kinds of data and never for a tool, and it takes each figure from a single
 * source.
 */
#ifndef ANALYSIS_RUN_H
#define ANALYSIS_RUN_H

#include "base/error.h"
#include "base/intern.h"
#include "base/value.h"
#include "store/run_types.h"

typedef struct {
    int64_t id;
    size_t index; /* its index in Run.sources */
    const char *format, *kind, *path, *tool;
} Source;

/* Returns the name of the tool that measured a source, as a report shows it. */
const char *source_title(const Source *source);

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
    LIST(Source) sources; /* the most trusted first */
    LIST(Warning) warnings;

    /*
     * The thresholds of the rules, or NULL for the defaults. Set this before any rule is applied.
     */
    const struct Tuning *tuning;

    Interner memo_keys, memo_names;
    LIST(const void *) memos;
} Run;

typedef LIST(Run *) Runs;

/* Returns a property of the run from the first source that has it, or NULL. */
const char *run_property(Run *run, const char *section, const char *key);

/*
 * Caches a computation. The first call for a subject and scope runs `compute`, and later calls
 * return the same result. `subject` and `scope` are the cache's key, and are passed on to
 * `compute`. Subjects are compared by address.
 */
typedef const void *Computation(Run *run, const void *subject, int64_t scope);
const void *run_memo(Run *run, Computation *compute, const void *subject, int64_t scope);

/* Works like run_memo() for a subject that is a string, which is compared by its content. */
const void *run_memo_named(Run *run, Computation *compute, const char *name, int64_t scope);

#endif
