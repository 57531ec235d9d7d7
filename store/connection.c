#include "store/connection.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/path.h"

enum { WAIT_MINUTES = 30, PAUSE_MILLISECONDS = 20, PAUSES_PER_SECOND = 1000 / PAUSE_MILLISECONDS };

/* SQLite locks this byte to keep readers out, and the next to keep other writers out. */
enum { PENDING_BYTE = 0x40000000 };

static const char *remedy(int result)
{
    switch (result & 0xFF) {
    case SQLITE_BUSY:
        return " Another command holds it; try again when that has ended. With HPCBRIEF_LOCKS, a "
               "command that was killed leaves a folder NAME.lock: remove that.";
    case SQLITE_FULL:
        return " Free some space there, or in TMPDIR.";
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
        return " Check that its folder exists, and the permissions of both.";
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return " Restore it from a backup, or ingest the profiles into a new one.";
    case SQLITE_IOERR:
        return " Check your quota, `ulimit -f` and the disk.";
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
    if (store->db && sqlite3_extended_errcode(store->db) == SQLITE_READONLY_ROLLBACK)
        return fail(&store->error,
                    "%s was left in the middle of a change, which you may not undo. Have someone "
                    "who may write to it run `hpcbrief runs` on it.",
                    store->name);
    /* SQLite reports both limits as a plain I/O error, and loses errno after a failed commit. */
    bool is_limit = (result & 0xFF) == SQLITE_IOERR && (errno == EDQUOT || errno == EFBIG);
    return fail(&store->error, "%s: %s.%s", store->name,
                is_limit ? strerror(errno) : sqlite3_errmsg(store->db), remedy(result));
}

sqlite3_stmt *connection_prepare(Store *store, const char *sql)
{
    sqlite3_stmt *statement = NULL;
    if (!failed(&store->error))
        connection_check(store, sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL));
    return statement;
}

void connection_script(Store *store, const char *sql)
{
    if (!failed(&store->error))
        connection_check(store, sqlite3_exec(store->db, sql, NULL, NULL, NULL));
}

/*
 * Tests a lock with F_GETLK, and returns 0 or an errno value. Closing any descriptor of a file
 * drops all of this process's locks on it, so call this only while holding none.
 */
static int probe_lock(const char *path, struct flock *probe)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return 0;
    int cause = fcntl(descriptor, F_GETLK, probe) == 0 ? 0 : errno;
    close(descriptor);
    return cause;
}

/*
 * Fails if the file system does not support locks. SQLite mistakes some of those errors for a held
 * lock, and would wait for it.
 */
static void require_locks(Store *store, const char *path)
{
    int cause = probe_lock(path, &(struct flock){.l_type = F_RDLCK});
    if (cause)
        fail(&store->error,
             "%s is on a file system without locks (%s). Keep it on another, or have everyone who "
             "uses it set HPCBRIEF_LOCKS=dotfile.",
             store->name, strerror(cause));
}

bool store_is_busy(const char *path, StoreAccess access)
{
    struct flock probe = {.l_type = F_RDLCK, .l_start = PENDING_BYTE};
    probe.l_len = access == STORE_READ ? 1 : 2;
    return !probe_lock(path, &probe) && probe.l_type == F_WRLCK;
}

static bool uses_lock_folder(void)
{
    return same(getenv("HPCBRIEF_LOCKS"), "dotfile");
}

const char *store_lock_folder(Pool *pool, const char *path)
{
    const char *folder = pool_printf(pool, "%s.lock", path_resolve(pool, path));
    return uses_lock_folder() && access(folder, F_OK) == 0 ? folder : NULL;
}

/* SQLite counts a file's transactions in its header, and the first only makes the tables. */
bool store_is_unused(const char *path)
{
    enum { CHANGE_COUNTER_AT = 24 };
    uint32_t changes = 0;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    bool is_read = pread(descriptor, &changes, sizeof changes, CHANGE_COUNTER_AT) >= 0;
    close(descriptor);
    return is_read && be32toh(changes) <= 1;
}

/* SQLite would create the file with mode 644, even if the umask lets the group write. */
static void create_under_umask(const char *path)
{
    int descriptor =
        access(path, F_OK) == 0 ? -1 : open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor >= 0)
        close(descriptor);
}

/* SQLite calls this for as long as a lock is denied, and gives up once it returns 0. */
static int pause_for_lock(void *context, int pauses)
{
    Store *store = context;
    if (pauses == PAUSES_PER_SECOND && store->watcher.notify) {
        store->watcher.notify(store->watcher.context);
        store->watcher = (WaitWatcher){0};
    }
    sqlite3_sleep(PAUSE_MILLISECONDS);
    return pauses < WAIT_MINUTES * 60 * PAUSES_PER_SECOND;
}

void store_watch_waits(Store *store, WaitWatcher watcher)
{
    store->watcher = watcher;
}

Store *connection_open(const char *path, const char *name, int flags)
{
    Pool *pool = pool_new();
    Store *store = NEW(pool, Store);
    *store = (Store){pool, pool_copy(pool, name), .sql = {pool}, .scratch = text_new(pool)};
    /* SQLite gives ":memory:" and "file:..." a meaning of its own. */
    if (path[0] && path[0] != '/')
        path = pool_printf(pool, "./%s", path);
    const char *locks = getenv("HPCBRIEF_LOCKS");
    const char *vfs = uses_lock_folder() ? "unix-dotfile" : NULL;
    /* A mistyped value is refused, because the two kinds of lock do not exclude each other. */
    if (path[0] && locks && locks[0] && !vfs) {
        fail(&store->error, "HPCBRIEF_LOCKS is '%s'. Set it to dotfile, or unset it.", locks);
        return store;
    }
    if (path[0] && (flags & SQLITE_OPEN_CREATE))
        create_under_umask(path);
    if (connection_check(store,
                         sqlite3_open_v2(path, &store->db, flags | SQLITE_OPEN_NOMUTEX, vfs)))
        sqlite3_busy_handler(store->db, pause_for_lock, store);
    if (path[0] && !vfs && !failed(&store->error))
        require_locks(store, path);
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

void store_let_writers_in(Store *store)
{
    connection_script(store, "COMMIT; BEGIN");
}

void store_savepoint(Store *store)
{
    connection_script(store, "SAVEPOINT mark");
}

void store_end_savepoint(Store *store, bool keep)
{
    connection_script(store, keep ? "RELEASE mark" : "ROLLBACK TO mark; RELEASE mark");
}
