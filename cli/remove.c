#include "analysis/run.h"
#include "analysis/run_load.h"
#include "cli/database.h"
#include "cli/say.h"

static Status choose(Request *request, Store *store, Runs *runs)
{
    Interner chosen = {request->pool};
    EACH (selector, request->operands) {
        Serials serials = {0};
        Status status = database_select(request, store, *selector, &serials);
        if (status)
            return status;
        if (serials.count > 1 && !request->takes_all && !request->is_dry_run)
            return say_failure(
                "%s matches %zu runs, and none was removed. Add --all to remove them all, "
                "or --dry-run to see which they are.",
                *selector, serials.count);
        EACH (serial, serials)
            if (intern_is_new(&chosen, KEY(*serial)))
                PUSH(request->pool, *runs, run_load(request->pool, store, *serial));
    }
    return STATUS_DONE;
}

static Status remove_runs(Request *request, Store *store, Runs runs)
{
    if (!request->is_dry_run) {
        EACH (run, runs)
            runs_remove(store, (*run)->serial);
        if (database_commit(store))
            return STATUS_FAILED;
    }
    EACH (run, runs)
        say(request, "%s  %s  %s", (*run)->id, (*run)->label,
            request->is_dry_run ? "would be removed" : "removed");
    return STATUS_DONE;
}

static Status run(Request *request)
{
    Store *store = NULL;
    Runs runs = {0};
    if (!request->operands.count)
        return say_misuse(request, "name the runs to remove, as in @latest or @ID.");
    Status status = database_open(request, request->is_dry_run ? STORE_READ : STORE_WRITE, &store);
    if (!status)
        status = choose(request, store, &runs);
    if (!status)
        status = remove_runs(request, store, runs);
    store_close(store);
    return status;
}

const Command remove_command = {
    .name = "remove",
    .operands = "--db FILE @RUNS...",
    .summary = "remove stored runs",
    .about =
        "Removes the selected runs with all their data. The profiles themselves are not touched.",
    .options = "db all dry-run quiet",
    .examples = "  hpcbrief remove --db runs.db @latest\n"
                "  hpcbrief remove --db runs.db --all @user=demo\n",
    .run = run,
};
