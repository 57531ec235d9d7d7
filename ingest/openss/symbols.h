/*
 * Looks up the object, function and line of an address in a .openss database. The database's pool
 * owns the results.
 */
#ifndef INGEST_OPENSS_SYMBOLS_H
#define INGEST_OPENSS_SYMBOLS_H

#include "ingest/openss/database.h"
#include "store/write/samples/samples.h"

typedef struct Symbols Symbols;

/* A thread, by its id in the database, and a time span in nanoseconds. */
typedef struct {
    int64_t thread;
    uint64_t begin, end;
} ThreadTimeSpan;

/* A frame and a source line, by their numbers in the Samples. */
typedef struct {
    uint32_t frame, line;
} CodePosition;

/* SQLite has only signed integers, so addresses and times are stored with 2^63 subtracted. */
static inline uint64_t openss_unsigned(sqlite3_stmt *row, int column)
{
    return (uint64_t)sqlite3_column_int64(row, column) + (UINT64_C(1) << 63);
}

Symbols *symbols_load(Foreign *foreign, Samples *samples);

CodePosition symbols_find(Symbols *symbols, ThreadTimeSpan when, uint64_t address);

/* Returns the path of the program that a thread ran, or NULL if it is not known. */
const char *symbols_program(const Symbols *symbols, int64_t thread);

#endif
