#include "cli/database.h"

#include "cli/say.h"
#include "store/select.h"

Status database_open(const Request *request, StoreAccess access, Store **store)
{
    Error error = {0};
    if (!request->database)
        return say_misuse(request, "name the database with --db FILE, or in HPCBRIEF_DB.");
    if (store_is_busy(request->database, access))
        say_remark(request, "waiting for another command that is writing to %s.",
                   request->database);
    *store = store_open(request->database, access, &error);
    if (*store && access != STORE_READ)
        store_begin(*store);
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
