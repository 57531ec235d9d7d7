/*
 * Reads an untrusted SQLite file. Only a private copy is opened, read-only, and nothing in it is
 * run: no view, trigger, virtual table or function. Tables are only ever scanned in full, which
 * takes time proportional to the file's size and does not depend on valid indexes. The first
 * failure is remembered and ends all scans.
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
 * A test for databases whose table names may lie beyond `head`. Returns whether the list of tables
 * is too long for the first page, and the first table holds just one small number, as a version
 * table does.
 */
bool foreign_opens_with_number(Span head);

/* Reads the stream to its end. Call foreign_close() afterwards, even after a failure. */
bool foreign_open(Foreign *foreign, Pool *pool, Stream *stream, const char *name, Error *error);
void foreign_close(Foreign *foreign);

bool foreign_has(const Foreign *foreign, const char *table);

/* Loops over all rows of a table, which must exist. Do not leave the loop early. */
#define EACH_FOREIGN_ROW(row, foreign, table, columns) \
    for (sqlite3_stmt *row = foreign_scan(foreign, table, columns); foreign_next(foreign, row);)

sqlite3_stmt *foreign_scan(Foreign *foreign, const char *table, const char *columns);
bool foreign_next(Foreign *foreign, sqlite3_stmt *row);

/* Returns a cell's text or bytes, which are valid until the next row. NULL gives an empty span. */
Span foreign_bytes(sqlite3_stmt *row, int column);

/* Returns a cell as a number. NULL gives MISSING. */
double foreign_number(sqlite3_stmt *row, int column);

#endif
