/*
 * Recognises files that were ingested before without reading them, as git and rsync do: by inode,
 * size and modification times. A file that is missed here is still recognised by its content.
 */
#ifndef INGEST_SEEN_H
#define INGEST_SEEN_H

#include "ingest/reader.h"

/*
 * Returns a stamp that identifies the current state of the bundles' files. Returns NULL if a stamp
 * would be unreliable: for a pipe, a folder that is read as a whole, or a file so new that it could
 * change again within the same timestamp.
 */
const char *seen_stamp(Pool *pool, Bundles bundles, const IngestOptions *options);

/* Returns the runs that were ingested from files with that stamp. */
Serials seen_runs(Store *store, Pool *pool, const char *stamp);

void seen_note(Store *store, const char *stamp, int64_t run);

#endif
