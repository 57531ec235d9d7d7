/*
 * Recognises files that were ingested before without reading them, as git and rsync do: by inode,
 * size and times of change. Whatever is not recognised here is still known by its content.
 */
#ifndef INGEST_SEEN_H
#define INGEST_SEEN_H

#include "ingest/reader.h"

/*
 * Names the present state of the bundles' files. NULL if that would not be safe: for a pipe, a
 * folder that is read as a whole, or a file so fresh that it could change again unnoticed.
 */
const char *seen_stamp(Pool *pool, Bundles bundles, const IngestOptions *options);

/* The runs that came from files in that state. */
Serials seen_runs(Store *store, Pool *pool, const char *stamp);

void seen_note(Store *store, const char *stamp, int64_t run);

#endif
