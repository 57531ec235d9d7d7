/*
 * Packs runs for --embed-data as gzipped lines of JSON (docs/sharing.md). The lines name their
 * tables and columns, so a new table needs no code here. The data has the same format number as the
 * database.
 */
#ifndef STORE_EMBED_PACK_H
#define STORE_EMBED_PACK_H

#include "base/text.h"
#include "store/runs.h"

enum {
    EMBEDDED_SIZE_LIMIT = 1 << 29, /* in bytes, before compression */
    EMBEDDED_LINE_LIMIT = 1 << 22,
    EMBEDDED_SOURCE_LIMIT = 1000,
};

/*
 * The columns of the table `source` that a page holds, in every format. The other columns are
 * filled in when the page is read.
 */
#define EMBEDDED_SOURCE_COLUMNS "format, kind, path, digest, tool, app, command, user, job, started"

typedef struct EmbeddedData EmbeddedData;

/* `without` is NULL, or has patterns for the tables to leave out. Finish with embedded_close(). */
EmbeddedData *embedded_new(Pool *pool, const char *without);

/* Adds a run. A failure is recorded in the store. */
void embedded_add_run(EmbeddedData *data, Store *store, int64_t run, const char *label);

/* Sets `bytes` to the packed data, which the pool owns. Fails if the data exceeds a limit. */
bool embedded_close(EmbeddedData *data, Span *bytes, Error *error);

#endif
