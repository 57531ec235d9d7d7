/* Finds the profiles among the files and folders that the user named, and bundles them. */
#ifndef INGEST_FIND_H
#define INGEST_FIND_H

#include "ingest/reader.h"

typedef struct {
    Bundles bundles;  /* by argument, and in natural name order inside a folder */
    Bundles needed;   /* those of them that are worth reading */
    Strings errors;   /* about named inputs */
    Strings warnings; /* about what lies below them */
    size_t skipped;   /* files in folders that are no profiles */
    uint64_t bytes;   /* in the recognised files */
} Found;

/* A NULL among the paths is passed over, and keeps its number. All memory is the pool's. */
Found find_profiles(Pool *pool, Strings paths, const IngestOptions *options);

/* Closes the pipes that were never read. */
void found_close(Found *found);

#endif
