/*
 * The format of a database, and the migrations from older formats to it.
 *
 * store/schema/ makes today's format, and store/formats/N.sql makes the released format N. The
 * files of store/migrations/N/, in name order, take format N - 1 to N. So a change to a table in
 * store/schema/ needs a file there too. A change to a view needs none, because views are dropped
 * before a migration and made anew after it.
 */
#ifndef STORE_SCHEMA_H
#define STORE_SCHEMA_H

#include "store/store.h"

enum { SCHEMA_APPLICATION_ID = 0x68706362 /* "hpcb" */, SCHEMA_VERSION = 2 };

/* The tables that hold the text of a program, as patterns for matches_any(). */
#define PROGRAM_TEXT_TABLES "loop_line|loop_instruction"

typedef struct {
    int version;
    const char *create;            /* makes that version from nothing */
    const char *const *migrations; /* [n] takes version n - 1 to n; NULL or "" is an error */
} Schema;

/* store_open() with a schema other than the built-in one. */
Store *schema_open(const Schema *schema, const char *path, StoreAccess access, Error *error);

/* An empty temporary store of a format from 1 to SCHEMA_VERSION. `name` is for messages. */
Store *schema_temporary(int version, const char *name, Error *error);

/* Takes such a store to today's format. No transaction may be open. */
bool schema_migrate(Store *store, Error *error);

#endif
