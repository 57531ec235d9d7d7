/* Stores a profile's nodes, processes and threads, with their categories. */
#ifndef INGEST_MAQAO_SCOPES_H
#define INGEST_MAQAO_SCOPES_H

#include "ingest/maqao/profile.h"

typedef struct {
    double count;
    double longest, sum; /* over the threads' times */
} ThreadSeconds;

/*
 * Stores the scopes and sets their ids. A node or process without listed parts counts as one
 * thread.
 */
ThreadSeconds scopes_write(Profile *profile);

#endif
