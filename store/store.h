/*
 * A database of runs. The first failure sticks: later statements do nothing and give no rows, so
 * callers work on without checking each step and ask store_ok() before they trust the result.
 * A store belongs to one thread at a time. While it is open, nothing else in the process may open
 * its file: POSIX drops the locks when any descriptor of the file is closed.
 */
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "base/error.h"

typedef struct Store Store;

typedef enum {
    STORE_READ,   /* never changes the file */
    STORE_WRITE,  /* the file must exist */
    STORE_CREATE, /* makes it if need be */
} StoreAccess;

/*
 * Refuses, untouched, a file of another program or of a newer hpcbrief. An older one is migrated:
 * in place when writing, in a temporary copy when reading. End it with store_close().
 */
Store *store_open(const char *path, StoreAccess access, Error *error);

/* Whether store_open() would now wait for a writer. Never ask about a file that is open here. */
bool store_is_busy(const char *path, StoreAccess access);

/*
 * The folder that locks the database under HPCBRIEF_LOCKS=dotfile, if it exists now; else NULL.
 * A command that is killed leaves it behind, and store_open() would wait for it in vain.
 */
const char *store_lock_folder(Pool *pool, const char *path);

typedef struct {
    void (*notify)(const void *context);
    const void *context;
} WaitWatcher;

/* The watcher is notified once, when the store has waited a second for another command. */
void store_watch_waits(Store *store, WaitWatcher watcher);

/* Whether nothing was ever stored in the file. Never ask about a file that is open here. */
bool store_is_unused(const char *path);

/* An empty store that vanishes when closed. It spills into TMPDIR. */
Store *store_temporary(Error *error);

/* Undoes whatever was not committed. */
void store_close(Store *store);

/* False, with the reason, once anything has failed. */
bool store_ok(const Store *store, Error *error);

/* Starts the one transaction of a command that writes, waiting for other writers. */
void store_begin(Store *store);
bool store_commit(Store *store, Error *error);

/* For a long reader, between queries. Runs may have been changed or removed afterwards. */
void store_let_writers_in(Store *store);

/* Marks a point in the transaction. Marks nest; store_settle() ends the last one. */
void store_mark(Store *store);
void store_settle(Store *store, bool keep);

#endif
