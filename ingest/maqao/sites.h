/* Stores a profile's nodes, processes and threads, with their categories. */
#ifndef INGEST_MAQAO_SITES_H
#define INGEST_MAQAO_SITES_H

#include "ingest/maqao/profile.h"

typedef struct {
    double count;
    double longest, sum; /* of the threads' times */
} ThreadSeconds;

/* Whatever has no parts counts as one thread. Gives each site its id. */
ThreadSeconds sites_write(Profile *profile);

#endif
