#include <fts.h>
#include <inttypes.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/resource.h"
#include "base/stream.h"
#include "base/version.h"
#include "cli/content.h"
#include "cli/database.h"
#include "cli/say.h"
#include "render/xslt/template_files.h"
#include "site/publish.h"
#include "store/redact/redact.h"
#include "store/select.h"

/*
 * If a site has this many runs and the database has none of them, it is assumed to be the wrong
 * database.
 */
enum { MANY_RUNS = 10 };

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static void describe_file(Text *text, const FTSENT *file)
{
    Stream *stream = stream_open(file->fts_path, &(Error){0});
    if (!stream)
        return;
    text_printf(text, " %s", file->fts_name);
    for (Span bytes; stream_bytes(stream, &bytes);)
        text_printf(text, " %" PRIx64, digest_of(bytes).hash);
    stream_close(stream);
}

/* The templates may share their folder with a repository, the database or the site itself. */
static bool is_no_template(const Request *request, const FTSENT *file)
{
    return file->fts_name[0] == '.' || path_same_file(file->fts_path, request->output) ||
           path_same_file(file->fts_path, request->database);
}

/*
 * Templates are described by their content, since a fresh checkout changes the times of all files.
 */
static void describe_templates(Text *text, const Request *request)
{
    char *roots[] = {pool_copy(text->pool, request->templates), NULL};
    FTS *walk = allocated(fts_open(roots, FTS_LOGICAL, by_name));
    for (FTSENT *file; (file = fts_read(walk));)
        if (file->fts_level > FTS_ROOTLEVEL && is_no_template(request, file))
            fts_set(walk, file, FTS_SKIP);
        else if (file->fts_info == FTS_F && file->fts_statp->st_size <= TEMPLATE_FILE_LIMIT)
            describe_file(text, file);
    fts_close(walk);
}

/* Returns a stamp for everything that shapes the pages, apart from the runs. */
static const char *stamp_of_look(const Request *request)
{
    Text look = text_new(request->pool);
    text_printf(&look, HPCBRIEF_VERSION " %d", request->redacts);
    for (const Resource *resource = resources; resource->name; resource++)
        text_printf(&look, " %" PRIx64, digest_of((Span){resource->data, resource->size}).hash);
    if (request->templates)
        describe_templates(&look, request);
    return stamp_of(request->pool, look.data);
}

/* Selects the runs to publish, oldest first and without duplicates. */
static Status choose_runs(const Request *request, Store *store, Serials *chosen)
{
    Serials all = {0}, selected = {0};
    EACH (selector, request->operands) {
        Status status = database_select(request, store, *selector, &selected);
        if (status)
            return status;
    }
    Interner wanted = {request->pool};
    EACH (serial, selected)
        intern(&wanted, KEY(*serial));
    select_all(store, request->pool, &all);
    EACH (serial, all)
        if (!request->operands.count || intern_find(&wanted, KEY(*serial)) != NOT_FOUND)
            PUSH(request->pool, *chosen, *serial);
    return STATUS_DONE;
}

static ListedRuns list_runs(Pool *pool, const Publication *site, Serials serials)
{
    ListedRuns runs = {0};
    EACH (serial, serials) {
        RunState state = runs_state(site->store, pool, *serial);
        PUSH(
            pool, runs,
            (ListedRun){.id = state.id,
                        .stamp = stamp_of(pool, pool_printf(pool, "%s %s", site->look, state.text)),
                        .is_only_accounting = state.is_only_accounting});
    }
    return runs;
}

typedef struct {
    int64_t serial;
    ListedRun *listed;
} RunToRedact;

static int by_serial(const void *a, const void *b)
{
    return COMPARE(((const RunToRedact *)a)->serial, ((const RunToRedact *)b)->serial);
}

/*
 * Stand-ins are numbered in order of appearance, so a run's page depends on the runs that were
 * redacted before it. Redacting in the order of ingest means that a new run changes no other page.
 */
static void redact_runs(Pool *pool, Publication *site, Serials serials, Store *copies)
{
    LIST(RunToRedact) queue = {0};
    for (size_t i = 0; i < serials.count; i++)
        PUSH(pool, queue, (RunToRedact){serials.items[i], &site->runs.items[i]});
    SORT(queue, by_serial);
    Redactor *redactor = redactor_new(pool);
    const char *before = "";
    store_begin(copies);
    EACH (item, queue) {
        redact_run(redactor, site->store, item->serial, copies, "event");
        before = stamp_of(pool, pool_printf(pool, "%s %s", before, item->listed->stamp));
        item->listed->stamp = before;
    }
    store_let_writers_in(site->store);
}

static bool build(const Request *request, Publication *site, Serials serials, Error *error)
{
    Pool *pool = request->pool;
    site->runs = list_runs(pool, site, serials);
    if (!request->redacts)
        return store_ok(site->store, error) && publish(site, error);
    Publication redacted = *site;
    redacted.store = store_temporary(error);
    if (!redacted.store)
        return false;
    redact_runs(pool, site, serials, redacted.store);
    bool done = store_ok(site->store, error) && store_ok(redacted.store, error) &&
                publish(&redacted, error);
    store_close(redacted.store);
    return done;
}

/*
 * A failed copy leaves an empty database, and the next ingest may even fill it with a few new runs.
 * Neither means that the published runs were removed on purpose.
 */
static Status check_database(const Request *request, const Publication *site, bool is_unused)
{
    Error error = {0};
    Strings published = output_dir_list(site->output, request->pool, "runs/*.html");
    if (published.count < (is_unused ? 1 : MANY_RUNS))
        return STATUS_DONE;
    EACH (page, published) {
        const char *name = path_base(*page);
        Span id = span_between(name, strrchr(name, '.'));
        if (runs_find(site->store, span_copy(request->pool, id)))
            return STATUS_DONE;
    }
    if (!store_ok(site->store, &error))
        return say_failure("%s", error.message);
    return say_failure("%s %s, so the site was left as it is. Restore the database, or name the "
                       "right one. To start the site afresh, delete %s.",
                       request->database,
                       is_unused ? "is empty" : "holds none of the runs that are published",
                       path_join(request->pool, request->output, "runs"));
}

static bool holds_data(const char *path)
{
    return content_data_name(content_of(path)) != NULL;
}

static void announce_wait(const void *context)
{
    const Request *request = context;
    say_remark(request, "waiting for another build of %s.", request->output);
}

static Status update(const Request *request, Publication *site, bool is_unused)
{
    Error error = {0};
    Serials serials = {0};
    OutputHooks hooks = {
        .holds_data = holds_data, .announce_wait = announce_wait, .context = request};
    /* Opening may wait for another build, so the runs are read only afterwards. */
    site->output = output_dir_open(request->output, hooks, &error);
    if (!site->output)
        return say_failure("%s", error.message);
    Status status = check_database(request, site, is_unused);
    if (!status)
        status = choose_runs(request, site->store, &serials);
    if (status)
        return status;
    site->look = stamp_of_look(request);
    if (!build(request, site, serials, &error))
        return say_failure("%s", error.message);
    OutputCounts counts = output_dir_counts(site->output);
    say(request, "Published %zu run%s in %s: %zu files written, %zu removed.", serials.count,
        serials.count == 1 ? "" : "s", request->output, counts.written, counts.removed);
    return STATUS_DONE;
}

static Status run(Request *request)
{
    if (!request->output || same(request->output, "-"))
        return say_misuse(request, "name the site's folder with -o, as in -o public/.");
    Publication site = {.templates = request->templates,
                        .options = &request->report,
                        .scaling = request->compare.scaling,
                        .jobs = request->ingest.jobs};
    bool is_unused = request->database && store_is_unused(request->database);
    Status status = database_open(request, STORE_READ, &site.store);
    if (!status)
        status = update(request, &site, is_unused);
    output_dir_close(site.output);
    store_close(site.store);
    return status;
}

const Command site_command = {
    .name = "site",
    .operands = "--db FILE -o DIR [@RUNS...]",
    .summary = "publish stored runs as a static site",
    .about = "Writes a static web site of all stored runs, or of the selected ones: an index, a "
             "page for each program and a report for each run. Run it again to update the site. It "
             "writes only what has changed, removes the pages of runs that are gone, and leaves "
             "other files alone.",
    .options = "db output-folder title note scaling redact templates jobs quiet",
    .examples = "  hpcbrief site --db runs.db -o public/\n"
                "  hpcbrief site --db runs.db -o public/ --redact @app=halo\n",
    .run = run,
};
