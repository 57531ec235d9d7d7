/* Reads a group of bundles into a store, inside the caller's transaction. */
#ifndef INGEST_INGEST_H
#define INGEST_INGEST_H

#include "ingest/group.h"

typedef struct {
    int64_t run;
    bool is_new; /* else it was there already, and gained only the tags */
} Ingested;

typedef struct {
    Pool *pool; /* owns the lists */
    Store *store;
    const IngestOptions *options;
    bool keep_repeats; /* the same data twice makes two runs */
    int64_t into;      /* the run that gains the sources; 0 for new runs */

    LIST(Ingested) runs;
    Strings errors;   /* named inputs that could not be read */
    Strings warnings; /* others that could not */
} Ingest;

/* Appends to the lists. A bundle that fails leaves nothing in the store, and the others go on. */
void ingest_group(Ingest *ingest, const Group *group);

#endif
