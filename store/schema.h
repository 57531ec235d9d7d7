/*
 * The format of a database, and the migrations from older formats to it.
 *
 * store/schema/ creates the current format, and store/formats/N.sql creates the released format N.
 * The files of store/migrations/N/, in name order, convert format N - 1 to N. So a change to a
 * table in store/schema/ needs a migration file too. A change to a view needs none, because views
 * are dropped before a migration and created again after it.
 */
#ifndef STORE_SCHEMA_H
#define STORE_SCHEMA_H

#include "store/store.h"

enum { SCHEMA_APPLICATION_ID = 0x68706362 /* "hpcb" */, SCHEMA_VERSION = 2 };

/* The tables that hold a program's source and assembly text, as patterns for matches_any(). */
#define PROGRAM_TEXT_TABLES "loop_line|loop_instruction"

typedef struct {
    int version;
    const char *create;            /* the SQL that creates this version in an empty database */
    const char *const *migrations; /* [n] converts version n - 1 to n; NULL or "" is an error */
} Schema;

/* Like store_open(), with a schema other than the built-in one. */
Store *schema_open(const Schema *schema, const char *path, StoreAccess access, Error *error);

/*
 * Creates an empty temporary store of a format from 1 to SCHEMA_VERSION. `name` is used in
 * messages.
 */
Store *schema_temporary(int version, const char *name, Error *error);

/* Migrates a store from schema_temporary() to the current format. No transaction may be open. */
bool schema_migrate(Store *store, Error *error);

#endif
