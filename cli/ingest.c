#include "analysis/run_load.h"
#include "analysis/time/allocation.h"
#include "cli/database.h"
#include "cli/inputs.h"
#include "cli/process.h"
#include "cli/say.h"

static Status find_target(Request *request, Ingest *ingest)
{
    Serials runs = {0};
    Status status = database_select(request, ingest->store, request->into, &runs);
    if (status)
        return status;
    if (runs.count != 1)
        return say_failure(
            "%s matches %zu runs, and --into needs one. Add ',latest', or use its @ID.",
            request->into, runs.count);
    ingest->into = runs.items[0];
    return STATUS_DONE;
}

/*
 * Prints the warnings now, and returns the result lines, which may be printed only after the
 * commit.
 */
static Strings review(Request *request, const Ingest *ingest)
{
    static const char *const outcomes[] = {[INGEST_KNOWN] = "was already stored",
                                           [INGEST_UPDATED] = "updated",
                                           [INGEST_EXTENDED] = "extended",
                                           [INGEST_STORED] = "stored"};
    Strings lines = {0};
    EACH (ingested, ingest->runs) {
        Pool *pool = pool_new();
        Run *run = run_load(pool, ingest->store, ingested->run);
        PUSH(request->pool, lines,
             pool_printf(request->pool, "%s  %s  %s", run->id, run->label,
                         outcomes[ingested->outcome]));
        if (ingested->outcome != INGEST_KNOWN)
            EACH (warning, run->warnings)
                if (!warning_is_job_outcome(run, warning))
                    say_warning(request, "%s", warning->text);
        pool_free(pool);
    }
    return lines;
}

static Status store_runs(Request *request, Inputs *inputs)
{
    Ingest ingest = {request->pool};
    Status status =
        database_open(request, request->into ? STORE_WRITE : STORE_CREATE, &inputs->database);
    ingest.store = inputs->database;
    if (!status && request->into)
        status = find_target(request, &ingest);
    if (status)
        return status;
    Status reading = inputs_ingest(inputs, request, &ingest);
    Strings lines = review(request, &ingest);
    status = fail_if_strict(request);
    if (!status && lines.count) /* An ingest that read nothing leaves the file as it was. */
        status = database_commit(ingest.store);
    if (status)
        return status;
    EACH (line, lines)
        say(request, "%s", *line);
    return lines.count || reading ? reading : say_failure("none of the profiles could be read.");
}

static Status run(Request *request)
{
    if (!request->database && !request->is_dry_run)
        return say_misuse(request, "name the database with --db FILE, or in HPCBRIEF_DB.");
    EACH (operand, request->operands)
        if (is_selector(*operand))
            return say_misuse(request, "%s selects stored runs. For a file of that name write ./%s",
                              *operand, *operand);
    process_outlive_pipes();
    Inputs inputs = {0};
    Status status = inputs_find(&inputs, request, request->operands);
    if (inputs.found.needed.count && (request->is_dry_run ? inputs_print_groups(&inputs, request)
                                                          : store_runs(request, &inputs)))
        status = STATUS_FAILED;
    inputs_close(&inputs);
    return status;
}

const Command ingest_command = {
    .name = "ingest",
    .operands = "--db FILE INPUT...",
    .summary = "store runs in a database",
    .about = "Stores runs in an SQLite database, which is created if needed, and prints their ids. "
             "A job is never stored twice: ingesting it again only adds new tags and new data. If "
             "an input cannot be read, the others are still stored, and the command fails.",
    .options = "tag into no-detail " INPUT_OPTIONS,
    .examples = "  hpcbrief ingest --db runs.db --tag compiler=gcc job.ipm.xml\n"
                "  hpcbrief ingest --db runs.db --dry-run logs/\n",
    .run = run,
};
