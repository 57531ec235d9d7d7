/* The inside of a Store, for the files of store/ alone. */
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
    Interner sql; /* numbers the statements */
    LIST(sqlite3_stmt *) statements;
    Text scratch;
    Error error;
    WaitWatcher watcher;
};

/* Opens a database and leaves its schema alone. Never NULL: a failure is in the store. */
Store *connection_open(const char *path, const char *name, int flags);

/* Records the result of an SQLite call if it is the first failure, and says if all is well. */
bool connection_check(Store *store, int result);

/* NULL once anything has failed. store_close() finalizes it, unless the caller has. */
sqlite3_stmt *connection_prepare(Store *store, const char *sql);

/* Runs statements that have no parameters. */
void connection_script(Store *store, const char *sql);

#endif
