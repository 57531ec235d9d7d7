/* The internals of a Store. Only files in store/ may include this header. */
#ifndef STORE_CONNECTION_H
#define STORE_CONNECTION_H

#include <sqlite3.h>

#include "base/intern.h"
#include "base/text.h"
#include "store/store.h"

struct Store {
    Pool *pool;
    const char *name; /* for messages */
    sqlite3 *db;
    Interner sql; /* maps SQL text to an index in `statements` */
    LIST(sqlite3_stmt *) statements;
    Text scratch;
    Error error;
    WaitWatcher watcher;
};

/*
 * Opens a database without checking or changing its schema. It never returns NULL: a failure is
 * recorded in the store.
 */
Store *connection_open(const char *path, const char *name, int flags);

/*
 * Checks the result of an SQLite call, and records it if it is the store's first failure. Returns
 * whether the store is still free of failures.
 */
bool connection_check(Store *store, int result);

/*
 * Compiles a statement, or returns NULL if the store has failed. store_close() finalizes any
 * statement that the caller has not.
 */
sqlite3_stmt *connection_prepare(Store *store, const char *sql);

/* Runs statements that have no parameters. */
void connection_script(Store *store, const char *sql);

#endif
