/*
 * A parcel is runs on their way inside a page: gzipped lines of JSON that name their tables and
 * columns, so it follows the schema without code for each (docs/sharing.md). ingest/page/ reads it.
 */
#ifndef STORE_EMBED_PACK_H
#define STORE_EMBED_PACK_H

#include "base/text.h"
#include "store/runs.h"

enum {
    EMBEDDED_FORMAT = 1,
    EMBEDDED_SIZE_LIMIT = 1 << 29, /* unpacked */
    EMBEDDED_LINE_LIMIT = 1 << 22,
    EMBEDDED_SOURCE_LIMIT = 1000,
};

/* Of the table `source`, in a parcel's order. The others are the receiver's to fill. */
#define EMBEDDED_SOURCE_COLUMNS "format, kind, path, digest, tool, app, command, user, job, started"

typedef struct EmbeddedData EmbeddedData;

/* `without` is NULL, or patterns for tables to leave out. End it with embedded_close(). */
EmbeddedData *embedded_new(Pool *pool, const char *without);

/* A failure sticks in the store. */
void embedded_add_run(EmbeddedData *parcel, Store *store, int64_t run, const char *label);

/* Gives the packed bytes, which are the pool's. Fails if they are past a limit. */
bool embedded_close(EmbeddedData *parcel, Span *bytes, Error *error);

#endif
