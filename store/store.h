/*
 * A database of runs.
 *
 * A store remembers its first failure. Later statements do nothing and return no rows, so callers
 * need not check each step, but must call store_ok() before they trust a result.
 *
 * Only one thread at a time may use a store. While it is open, nothing else in the process may open
 * its file, because POSIX drops the locks when any descriptor of the file is closed.
 */
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "base/error.h"

typedef struct Store Store;

typedef enum {
    STORE_READ,   /* never changes the file */
    STORE_WRITE,  /* the file must exist */
    STORE_CREATE, /* creates the file if it does not exist */
} StoreAccess;

/*
 * Opens a database. A file of another program or of a newer hpcbrief is refused and left unchanged.
 * An older format is migrated: in place when writing, and in a temporary copy when reading. Close
 * the result with store_close().
 */
Store *store_open(const char *path, StoreAccess access, Error *error);

/*
 * Whether store_open() would now have to wait for a writer. Never call this on a file that this
 * process has open.
 */
bool store_is_busy(const char *path, StoreAccess access);

/*
 * Under HPCBRIEF_LOCKS=dotfile, returns the database's lock folder if it exists, and otherwise
 * NULL. A command that is killed leaves the folder behind, and store_open() would then wait for it
 * in vain.
 */
const char *store_lock_folder(Pool *pool, const char *path);

typedef struct {
    void (*notify)(const void *context);
    const void *context;
} WaitWatcher;

/* The watcher is notified once, when the store has waited a second for another command. */
void store_watch_waits(Store *store, WaitWatcher watcher);

/*
 * Whether nothing was ever stored in the file. Never call this on a file that this process has
 * open.
 */
bool store_is_unused(const char *path);

/*
 * Creates an empty store that is deleted when it is closed. What exceeds its cache goes to TMPDIR.
 */
Store *store_temporary(Error *error);

/* Closes the store, and rolls back whatever was not committed. */
void store_close(Store *store);

/* Returns false and sets `error` if any operation on the store has failed. */
bool store_ok(const Store *store, Error *error);

/* Starts the one transaction of a command that writes, waiting for other writers. */
void store_begin(Store *store);
bool store_commit(Store *store, Error *error);

/*
 * Briefly releases the read lock, so that a long-running reader does not block writers. Call it
 * between queries. Afterwards, runs may have been changed or removed.
 */
void store_let_writers_in(Store *store);

/*
 * store_savepoint() opens a savepoint in the transaction. Savepoints nest. store_end_savepoint()
 * ends the innermost one, and rolls its changes back unless `keep` is set.
 */
void store_savepoint(Store *store);
void store_end_savepoint(Store *store, bool keep);

#endif
