#include "base/path.h"
#include "cli/database.h"
#include "cli/process.h"
#include "cli/say.h"
#include "ingest/group.h"
#include "store/copy.h"
#include "store/query.h"
#include "store/secrets.h"

typedef struct {
    size_t runs[MERGE_ADDED + 1]; /* by outcome */
    Status reading;
} Tally;

/*
 * If a database cannot be read to its end, its runs are rolled back, and the others are still
 * merged.
 */
static bool merge_database(const Request *request, Store *target, const char *path, Tally *tally,
                           Error *error)
{
    Store *origin = store_open(path, STORE_READ, error);
    if (!origin)
        return false;
    if (request->ingest.keep_environment)
        secrets_show_environment(origin);
    Tally after = *tally;
    store_savepoint(target);
    int64_t last_old_run = runs_last(target);
    Copier *copier = copier_new(origin, target, NULL);
    EACH_ROW (row, origin, "SELECT id FROM run ORDER BY id", NO_VALUES)
        after.runs[merge_run(copier, query_id(&row, 0))]++;
    copier_free(copier);
    size_t joined = group_merged_runs(target, last_old_run);
    after.runs[MERGE_ADDED] -= joined;
    after.runs[MERGE_EXTENDED] += joined;
    bool is_whole = store_ok(origin, error);
    store_end_savepoint(target, is_whole);
    store_close(origin);
    if (is_whole)
        *tally = after;
    return is_whole;
}

static Status merge_all(const Request *request, Store *target)
{
    Tally tally = {0};
    EACH (path, request->operands) {
        Error error = {0};
        if (path_same_file(*path, request->database)) {
            say_remark(request, "skipped %s, which is the database to merge into.", *path);
            continue;
        }
        database_announce_wait(request, *path, STORE_READ);
        if (!merge_database(request, target, *path, &tally, &error))
            tally.reading = say_failure("%s", error.message);
    }
    if (database_commit(target))
        return STATUS_FAILED;
    size_t added = tally.runs[MERGE_ADDED];
    say(request, "Added %zu run%s to %s; %zu extended, %zu already there.", added,
        added == 1 ? "" : "s", request->database, tally.runs[MERGE_EXTENDED],
        tally.runs[MERGE_KNOWN]);
    return tally.reading;
}

static Status run(Request *request)
{
    Store *target = NULL;
    if (!request->operands.count)
        return say_misuse(request, "name the databases to take the runs from.");
    process_outlive_pipes();
    Status status = database_open(request, STORE_CREATE, &target);
    if (!status)
        status = merge_all(request, target);
    store_close(target);
    return status;
}

const Command merge_command = {
    .name = "merge",
    .operands = "--db FILE DATABASE...",
    .summary = "copy the runs of other databases into one",
    .about = "Copies the runs of other databases into this one, which is created if needed. A run "
             "that is already there only gains the profiles and tags that it lacks, so merging "
             "twice changes nothing. If a database cannot be read, the others are still merged, "
             "and the command fails.",
    .options = "db keep-env quiet",
    .examples = "  hpcbrief merge --db runs.db shards/*.db\n",
    .run = run,
};
