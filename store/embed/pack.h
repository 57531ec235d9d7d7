/*
 * Packs runs for --embed-data, as gzipped lines of JSON (docs/sharing.md). The lines name their
 * tables and columns, so no table needs code here, and their format is that of the database.
 */
#ifndef STORE_EMBED_PACK_H
#define STORE_EMBED_PACK_H

#include "base/text.h"
#include "store/runs.h"

enum {
    EMBEDDED_SIZE_LIMIT = 1 << 29, /* unpacked */
    EMBEDDED_LINE_LIMIT = 1 << 22,
    EMBEDDED_SOURCE_LIMIT = 1000,
};

/* The columns of the table `source` that a page holds, in every format. The receiver fills the
 * others. */
#define EMBEDDED_SOURCE_COLUMNS "format, kind, path, digest, tool, app, command, user, job, started"

typedef struct EmbeddedData EmbeddedData;

/* `without` is NULL, or patterns for tables to leave out. End it with embedded_close(). */
EmbeddedData *embedded_new(Pool *pool, const char *without);

/* A failure sticks in the store. */
void embedded_add_run(EmbeddedData *data, Store *store, int64_t run, const char *label);

/* Gives the packed bytes, which are the pool's. Fails if they are past a limit. */
bool embedded_close(EmbeddedData *data, Span *bytes, Error *error);

#endif
