/*
 * A parcel is runs on their way inside a page: gzipped lines of JSON that name their tables and
 * columns, so it follows the schema without code for each (docs/sharing.md). ingest/page/ reads it.
 */
#ifndef STORE_PARCEL_H
#define STORE_PARCEL_H

#include "base/text.h"
#include "store/runs.h"

enum {
    PARCEL_FORMAT = 1,
    PARCEL_SIZE_LIMIT = 1 << 29, /* unpacked */
    PARCEL_LINE_LIMIT = 1 << 22,
    PARCEL_SOURCE_LIMIT = 1000,
};

/* Of the table `source`, in a parcel's order. The others are the receiver's to fill. */
#define PARCEL_SOURCE_COLUMNS "format, kind, path, digest, tool, app, command, user, job, started"

typedef struct Parcel Parcel;

/* `without` is NULL, or patterns for tables to leave out. End it with parcel_close(). */
Parcel *parcel_new(Pool *pool, const char *without);

/* A failure sticks in the store. */
void parcel_add_run(Parcel *parcel, Store *store, int64_t run, const char *label);

/* Gives the packed bytes, which are the pool's. Fails if they are past a limit. */
bool parcel_close(Parcel *parcel, Span *bytes, Error *error);

#endif
