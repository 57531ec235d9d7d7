/* Makes, tags and removes runs. A run is named here by its serial, the `id` of its row. */
#ifndef STORE_RUNS_H
#define STORE_RUNS_H

#include <stdint.h>

#include "base/list.h"
#include "store/run_types.h"
#include "store/store.h"

/* Reads KEY=VALUE, refusing a key that a selector could not name. */
bool tag_parse(Pool *pool, const char *text, Tag *tag, Error *error);

/* The run with that public id; 0 if there is none. */
int64_t runs_find(Store *store, const char *uid);

/* The serial of the run that was added last; 0 if there is none. */
int64_t runs_last(Store *store);

/* The public id of a run that begins with sources of these digests, which it sorts. */
const char *runs_uid(Pool *pool, Strings digests);

/* Makes the run's id anew from its sources. This is only for a run that is not yet committed. */
void runs_renew_uid(Store *store, int64_t run);

int64_t runs_add(Store *store, const char *uid, const char *label);

/* The run that holds a source with that digest, or 0. Unless `among` is 0, only it is searched. */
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
    const char *text; /* changes when the run is relabelled, tagged, extended or ingested anew */
    bool is_only_accounting;
} RunState;

RunState runs_state(Store *store, Pool *pool, int64_t run);

/* The names of the tables that hold a source's measurements. */
Strings runs_source_tables(Store *store, Pool *pool);

void runs_remove(Store *store, int64_t run);

#endif
