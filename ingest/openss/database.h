/*
 * An SQLite file that someone else made. Only a private copy is opened, read-only, and nothing in
 * it is run: no view, trigger, virtual table or function. Tables are only ever read from end to
 * end, which takes a time in step with the file's size and needs no index to be sound.
 * The first failure sticks and ends all rows.
 */
#ifndef INGEST_OPENSS_DATABASE_H
#define INGEST_OPENSS_DATABASE_H

#include <sqlite3.h>

#include "base/intern.h"
#include "base/stream.h"

typedef struct {
    Pool *pool;
    const char *name; /* for messages */
    Error *error;
    sqlite3 *db;
    uint64_t size;
    Interner tables;
} Foreign;

/*
 * Whether the first table holds one small number, and the list of tables is too long for the first
 * page, so that their names may lie beyond `head`.
 */
bool foreign_opens_with_number(Span head);

/* Reads the stream to its end. Whether or not it succeeds, end it with foreign_close(). */
bool foreign_open(Foreign *foreign, Pool *pool, Stream *stream, const char *name, Error *error);
void foreign_close(Foreign *foreign);

bool foreign_has(const Foreign *foreign, const char *table);

/* Loops over all rows of a table, which must exist. Do not leave the loop early. */
#define EACH_FOREIGN_ROW(row, foreign, table, columns) \
    for (sqlite3_stmt *row = foreign_scan(foreign, table, columns); foreign_next(foreign, row);)

sqlite3_stmt *foreign_scan(Foreign *foreign, const char *table, const char *columns);
bool foreign_next(Foreign *foreign, sqlite3_stmt *row);

/* A cell's text or bytes, valid until the next row; empty for NULL. */
Span foreign_bytes(sqlite3_stmt *row, int column);

/* MISSING for NULL. */
double foreign_number(sqlite3_stmt *row, int column);

#endif
