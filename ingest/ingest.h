/*
 * Reads bundles into a store, inside the caller's transaction, and gives every source to a run.
 * A job is stored once: known content is dropped, and a file that has grown replaces its earlier
 * version in the run that holds it.
 */
#ifndef INGEST_INGEST_H
#define INGEST_INGEST_H

#include "ingest/find.h"

/* Ordered from least to most change. A run's outcome is the highest of its sources' outcomes. */
typedef enum {
    INGEST_KNOWN,    /* the data was already stored; only tags may have been added */
    INGEST_UPDATED,  /* a more complete version has replaced a source */
    INGEST_EXTENDED, /* an existing run has gained a source */
    INGEST_STORED,   /* the run is new */
} IngestOutcome;

typedef struct {
    int64_t run;
    IngestOutcome outcome;
    Bundle *bundle;       /* in `runs`, the first bundle that gave the run a source */
    bool is_whole_bundle; /* the bundle holds no other execution */
} Ingested;

typedef LIST(Ingested) IngestedList;

typedef struct {
    Pool *pool; /* owns the lists */
    Store *store;
    const IngestOptions *options;
    bool keep_repeats;       /* ingesting the same data twice makes two runs */
    bool keeps_inputs_apart; /* sources of different arguments never share a run */
    int64_t into;            /* the run that gains the sources; 0 for new runs */

    IngestedList sources; /* in the order of the bundles */
    IngestedList runs;    /* each run once, in the order of its first source */
    Strings errors;       /* messages about named inputs that could not be read */
    Strings warnings;     /* messages about files in folders that could not be read */
} Ingest;

/*
 * Reads the bundles and fills the lists. A bundle that fails leaves nothing in the store, and does
 * not stop the others.
 */
void ingest_bundles(Ingest *ingest, Bundles bundles);

#endif
