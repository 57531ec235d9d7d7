/*
 * Gathers recognised files into bundles. A bundle is a set of files that one reader reads as one
 * source, such as the files of a job's ranks. The time taken is linear in the number of files. The
 * given pool owns all results.
 */
#ifndef INGEST_BUNDLE_H
#define INGEST_BUNDLE_H

#include "ingest/reader.h"

/* Set `pool` and `options`, and leave the rest zero. */
typedef struct {
    Pool *pool;
    const IngestOptions *options;
    size_t argument; /* the index of the command's input that is being searched */
    Bundles bundles; /* in the order of their first files */

    Interner keys;
    LIST(Bundles) candidates; /* for each key, the bundles that such a file might join */
} Bundler;

/* Adds a bundle without files, as for a folder that a reader has claimed. */
Bundle *bundler_add(Bundler *bundler, const Reader *reader, const char *path, bool is_named);

/* Puts the file into the bundle that it belongs to, or into a new one. */
void bundler_add_file(Bundler *bundler, const Reader *reader, Input file, bool is_named);

/*
 * Returns the bundles that are worth reading. A bundle that only repeats another, as a `perf
 * report` does beside its samples, is left out and listed in the other's `stands_for`.
 */
Bundles bundles_needed(Pool *pool, Bundles bundles, Grouping grouping);

#endif
