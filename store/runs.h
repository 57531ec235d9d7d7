/*
 * Creates, tags and removes runs. These functions identify a run by its serial, which is the `id`
 * of its row. The id that users see is the column `uid`.
 */
#ifndef STORE_RUNS_H
#define STORE_RUNS_H

#include <stdint.h>

#include "base/list.h"
#include "store/run_types.h"
#include "store/store.h"

/* Parses KEY=VALUE. A key that could not be used in a selector is refused. */
bool tag_parse(Pool *pool, const char *text, Tag *tag, Error *error);

/* Returns the serial of the run with that public id, or 0 if there is none. */
int64_t runs_find(Store *store, const char *uid);

/* Returns the serial of the run that was added last, or 0 if there is none. */
int64_t runs_last(Store *store);

/* Computes the public id of a new run from the digests of its sources. It sorts `digests`. */
const char *runs_uid(Pool *pool, Strings digests);

/*
 * Recomputes the run's public id from its sources. Use it only on a run that is not yet committed.
 */
void runs_renew_uid(Store *store, int64_t run);

int64_t runs_add(Store *store, const char *uid, const char *label);

/*
 * Returns the run that has a source with that digest, or 0. If `among` is not 0, only that run is
 * searched.
 */
int64_t runs_holding(Store *store, const char *digest, int64_t among);

void runs_attach(Store *store, int64_t run, int64_t source, const char *digest);

/* Takes a source out of its run. runs_remove_detached() must follow before the commit. */
void runs_detach(Store *store, int64_t source);

/* Removes every source that belongs to no run, with its measurements. */
void runs_remove_detached(Store *store);

/* Moves the sources of `absorbed`, which has no tags yet, into `kept`, and removes it. */
void runs_absorb(Store *store, int64_t kept, int64_t absorbed);

void runs_relabel(Store *store, int64_t run, const char *label);

/* Sets the tag, or removes it if it has no value. */
void runs_tag(Store *store, int64_t run, Tag tag);

typedef struct {
    const char *id;
    const char *text; /* Changes when the run is relabelled, tagged, extended or ingested again. */
    bool is_only_accounting;
} RunState;

RunState runs_state(Store *store, Pool *pool, int64_t run);

/* The names of the tables that hold a source's measurements. */
Strings runs_source_tables(Store *store, Pool *pool);

void runs_remove(Store *store, int64_t run);

#endif
