/*
 * Reads bundles into a store, inside the caller's transaction, and gives every source to a run.
 * A job is stored once: known content is dropped, and a file that has grown replaces its earlier
 * version in the run that holds it.
 */
#ifndef INGEST_INGEST_H
#define INGEST_INGEST_H

#include "ingest/find.h"

/* In rising order of change. A run's outcome is the highest of those of its sources. */
typedef enum {
    INGEST_KNOWN,    /* it was there already, and gained only the tags */
    INGEST_UPDATED,  /* a fuller version has replaced a source */
    INGEST_EXTENDED, /* a run that was there already has gained a source */
    INGEST_STORED,   /* the run is new */
} IngestOutcome;

typedef struct {
    int64_t run;
    IngestOutcome outcome;
    Bundle *bundle;       /* for a run, the first that gave it a source */
    bool is_whole_bundle; /* the bundle holds no other execution */
} Ingested;

typedef LIST(Ingested) IngestedList;

typedef struct {
    Pool *pool; /* owns the lists */
    Store *store;
    const IngestOptions *options;
    bool keep_repeats;       /* the same data twice makes two runs */
    bool keeps_inputs_apart; /* sources of different arguments never share a run */
    int64_t into;            /* the run that gains the sources; 0 for new runs */

    IngestedList sources; /* in the order of the bundles */
    IngestedList runs;    /* each run once, in the order of its first source */
    Strings errors;       /* named inputs that could not be read */
    Strings warnings;     /* others that could not */
} Ingest;

/* Fills the lists. A bundle that fails leaves nothing in the store, and the others go on. */
void ingest_bundles(Ingest *ingest, Bundles bundles);

#endif
