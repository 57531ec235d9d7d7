/*
 * The format of a database, and the way from older ones to it. To change a released format, edit
 * store/schema/, add store/migrations/N.sql that takes version N - 1 to N, and raise the version.
 */
#ifndef STORE_SCHEMA_H
#define STORE_SCHEMA_H

#include "store/store.h"

enum { SCHEMA_APPLICATION_ID = 0x68706362 /* "hpcb" */, SCHEMA_VERSION = 1 };

typedef struct {
    int version;
    const char *create;            /* makes that version from nothing */
    const char *const *migrations; /* [n] takes version n - 1 to n */
} Schema;

/* store_open() with a schema other than the built-in one. */
Store *schema_open(const Schema *schema, const char *path, StoreAccess access, Error *error);

#endif
