/* Finds the profiles among the files and folders that the user named, and bundles them. */
#ifndef INGEST_FIND_H
#define INGEST_FIND_H

#include "ingest/reader.h"

typedef struct {
    Bundles bundles;  /* by argument, and in natural name order inside a folder */
    Bundles needed;   /* the subset that is worth reading */
    Strings errors;   /* about inputs named on the command line */
    Strings warnings; /* about files found inside those inputs */
    size_t skipped;   /* files in folders that are not profiles */
    uint64_t bytes;   /* the total size of the recognised files */
} Found;

/*
 * Searches the paths. A NULL path is skipped, but still counts in the numbering of arguments. The
 * pool owns the result.
 */
Found find_profiles(Pool *pool, Strings paths, const IngestOptions *options);

/* Closes the pipes that were never read. */
void found_close(Found *found);

#endif
