#include "store/connection.h"

enum { WAIT_MINUTES = 30 };

static const char *remedy(int result)
{
    switch (result & 0xFF) {
    case SQLITE_BUSY:
        return " Another command holds it; try again when that has ended.";
    case SQLITE_FULL:
        return " Free some space there, or in TMPDIR.";
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
        return " Check that its folder exists, and the permissions of both.";
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return " Restore it from a backup, or ingest the profiles into a new one.";
    case SQLITE_IOERR:
        return " Check the disk, your quota, and that the file system has locks.";
    default:
        return "";
    }
}

bool connection_check(Store *store, int result)
{
    if (failed(&store->error))
        return false;
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
        return true;
    return fail(&store->error, "%s: %s.%s", store->name, sqlite3_errmsg(store->db), remedy(result));
}

void connection_script(Store *store, const char *sql)
{
    if (!failed(&store->error))
        connection_check(store, sqlite3_exec(store->db, sql, NULL, NULL, NULL));
}

Store *connection_open(const char *path, const char *name, int flags)
{
    Pool *pool = pool_new();
    Store *store = NEW(pool, Store);
    *store = (Store){pool, pool_copy(pool, name), .sql = {pool}, .scratch = text_new(pool)};
    /* SQLite gives ":memory:" and "file:..." a meaning of its own. */
    if (path[0] && path[0] != '/')
        path = pool_printf(pool, "./%s", path);
    if (connection_check(store,
                         sqlite3_open_v2(path, &store->db, flags | SQLITE_OPEN_NOMUTEX, NULL)))
        sqlite3_busy_timeout(store->db, WAIT_MINUTES * 60 * 1000);
    return store;
}

void store_close(Store *store)
{
    if (!store)
        return;
    for (sqlite3_stmt *open; store->db && (open = sqlite3_next_stmt(store->db, NULL));)
        sqlite3_finalize(open);
    sqlite3_close(store->db);
    pool_free(store->pool);
}

bool store_ok(const Store *store, Error *error)
{
    if (failed(&store->error))
        *error = store->error;
    return !failed(&store->error);
}

void store_begin(Store *store)
{
    connection_script(store, "BEGIN IMMEDIATE");
}

bool store_commit(Store *store, Error *error)
{
    connection_script(store, "COMMIT");
    return store_ok(store, error);
}

void store_mark(Store *store)
{
    connection_script(store, "SAVEPOINT mark");
}

void store_settle(Store *store, bool keep)
{
    connection_script(store, keep ? "RELEASE mark" : "ROLLBACK TO mark; RELEASE mark");
}
