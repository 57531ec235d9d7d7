#include "cli/database.h"

#include <time.h>

#include "cli/say.h"
#include "store/secrets.h"
#include "store/select.h"

/* Returns the lock folder if it still exists after two seconds, in which most commands end. */
static const char *lasting_lock_folder(Pool *pool, const char *path)
{
    enum { LOOKS = 40, PAUSE_NANOSECONDS = 50 * 1000 * 1000 };
    const char *folder = store_lock_folder(pool, path);
    for (int look = 0; folder && look < LOOKS; look++) {
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
        folder = store_lock_folder(pool, path);
    }
    return folder;
}

void database_announce_wait(const Request *request, const char *path, StoreAccess access)
{
    Request loud = *request; /* only the user can remove a stale lock, so ignore --quiet */
    loud.is_quiet = false;
    const char *folder = lasting_lock_folder(request->pool, path);
    if (folder)
        say_remark(&loud,
                   "waiting for the lock %s. If no other command is using %s, one that was killed "
                   "has left it: remove that folder.",
                   folder, path);
    else if (store_is_busy(path, access))
        say_remark(request, "waiting for another command that is writing to %s.", path);
}

static void announce_reader(const void *context)
{
    const Request *request = context;
    say_remark(request,
               "waiting for another command that is reading %s, such as an export in a pager.",
               request->database);
}

Status database_open(const Request *request, StoreAccess access, Store **store)
{
    Error error = {0};
    if (!request->database)
        return say_misuse(request, "name the database with --db FILE, or in HPCBRIEF_DB.");
    database_announce_wait(request, request->database, access);
    *store = store_open(request->database, access, &error);
    if (*store && request->ingest.keep_environment)
        secrets_show_environment(*store);
    if (*store && access != STORE_READ) {
        store_begin(*store);
        /* Other writers are locked out now, so any further wait is for a reader. */
        store_watch_waits(*store, (WaitWatcher){.notify = announce_reader, .context = request});
    }
    return *store && store_ok(*store, &error) ? STATUS_DONE : say_failure("%s", error.message);
}

static void drop_repeats(Pool *pool, Serials *runs)
{
    Interner seen = {pool};
    size_t kept = 0;
    EACH (run, *runs)
        if (intern_is_new(&seen, KEY(*run)))
            runs->items[kept++] = *run;
    runs->count = kept;
}

Status database_select(const Request *request, Store *store, const char *selector, Serials *runs)
{
    Error error = {0};
    size_t before = runs->count;
    if (!is_selector(selector))
        return say_misuse(request, "'%s' is no selector. Write @ID, @latest or @KEY=VALUE.",
                          selector);
    if (!select_runs(store, request->pool, selector, runs, &error))
        return store_ok(store, &error) ? say_misuse(request, "%s", error.message)
                                       : say_failure("%s", error.message);
    if (runs->count == before)
        return say_failure("no run in %s matches %s. `hpcbrief runs` lists them.",
                           request->database, selector);
    drop_repeats(request->pool, runs);
    return STATUS_DONE;
}

Status database_commit(Store *store)
{
    Error error = {0};
    return store_commit(store, &error) ? STATUS_DONE
                                       : say_failure("%s Nothing was changed.", error.message);
}
