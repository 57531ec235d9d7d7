#include "site/publish.h"

#include <inttypes.h>

#include "analysis/findings/tuning.h"
#include "analysis/findings/verdict.h"
#include "analysis/run_load.h"
#include "analysis/time/allocation.h"
#include "base/digest.h"
#include "base/path.h"
#include "base/pipeline.h"
#include "base/text.h"
#include "render/xslt/templates.h"
#include "site/index_json.h"
#include "site/row_cache.h"

/* Among the jobs that have only accounting data, this many get a page: those that lost most. */
enum { JOB_PAGE_LIMIT = 20 };

/* The read lock is released after this many jobs, so that a waiting ingest can proceed. */
enum { JOBS_PER_LOCK = 1000 };

typedef struct {
    Publication of;
    Pool *pool;
    Templates *templates;
    IndexRow **entries; /* one for each listed run; NULL until it is known */
    LIST(size_t) stale; /* the runs whose pages must be written */
    size_t next;        /* the next index in `stale` */
    Error *error;
    _Atomic bool has_failed;
} Build;

/* A run's page on its way from the thread that draws to the one that writes. */
typedef struct {
    size_t index;
    IndexRow entry;
    xmlDoc *document; /* NULL if the run is gone, or the store has failed */
} Draft;

const char *stamp_of(Pool *pool, const char *text)
{
    return pool_printf(pool, "%016" PRIx64, digest_of(span_of(text)).hash);
}

/* Writes the document and frees it. `row` is the run's row for a run's page, and otherwise NULL. */
static bool write_document(Build *build, const char *name, xmlDoc *document, const IndexRow *row)
{
    Outfile out;
    Pool *pool = pool_new();
    const char *format = same(path_extension(name), "svg") ? "badge" : "html";
    bool done = output_dir_begin(build->of.output, &out, pool, name, build->error);
    if (done && !templates_write(build->templates, document, format, out.file, build->error)) {
        outfile_discard(&out);
        done = false;
    }
    const char *note = row ? row_cache_encode(pool, row) : NULL;
    done = done && output_dir_commit(build->of.output, &out, name, note, build->error);
    xmlFreeDoc(document);
    pool_free(pool);
    return done;
}

static void draw_run(Draft *draft, Run *run)
{
    Words *words = words_load(run->pool);
    Message verdict = verdict_of(run);
    draft->entry = index_row_of_run(run, words_text(words, &verdict));
    words_free(words);
    draft->document = site_run(run, &draft->entry);
}

/*
 * The store and the templates can each be used by only one thread at a time. So the pipeline has
 * two threads: one draws from the store, and one applies the templates.
 */
static void *take_draft(void *context, Pool *pool)
{
    Build *build = context;
    Store *store = build->of.store;
    if (build->has_failed || build->next == build->stale.count)
        return NULL;
    Draft *draft = NEW(pool, Draft);
    draft->index = build->stale.items[build->next++];
    store_let_writers_in(store);
    int64_t serial = runs_find(store, build->of.runs.items[draft->index].id);
    if (serial)
        draw_run(draft, run_load(pool, store, serial));
    if (!store_ok(store, &(Error){0}))
        build->has_failed = true;
    return draft;
}

static void leave_as_drawn(void *draft)
{
    (void)draft;
}

static bool write_draft(void *context, void *item)
{
    Build *build = context;
    Draft *draft = item;
    const ListedRun *run = &build->of.runs.items[draft->index];
    const char *name = site_run_path(build->pool, run->id);
    build->entries[draft->index] = NULL;
    if (build->has_failed) {
        xmlFreeDoc(draft->document);
    } else if (!draft->document) {
        output_dir_forgo(build->of.output, name);
    } else {
        draft->entry.cells[INDEX_STAMP] = TEXT(run->stamp);
        build->entries[draft->index] = index_row_copy(build->pool, &draft->entry);
        if (!write_document(build, name, draft->document, &draft->entry))
            build->has_failed = true;
    }
    return true; /* the drafts that are under way must still be freed */
}

/*
 * Declares the run's page as wanted. Returns its cached row if the page is up to date, or NULL if
 * the page must be written.
 */
static IndexRow *want_run(Build *build, const ListedRun *run)
{
    OutputDir *output = build->of.output;
    const char *name = site_run_path(build->pool, run->id);
    if (output_dir_want(output, name, run->stamp))
        return NULL;
    IndexRow *row = row_cache_decode(build->pool, output_dir_note(output, name));
    if (row && same(index_row_text(row, INDEX_ID), run->id))
        return row;
    output_dir_invalidate(output, name);
    return NULL;
}

/* A job's row costs far less than a page, so it is made afresh each time. */
static RunIndex list_jobs(Build *build)
{
    Words *words = words_load(build->pool);
    const Tuning *tuning = tuning_new(build->pool);
    Store *store = build->of.store;
    RunIndex jobs = {0};
    for (size_t i = 0; i < build->of.runs.count; i++) {
        const ListedRun *listed = &build->of.runs.items[i];
        if (!listed->is_only_accounting)
            continue;
        if (jobs.count % JOBS_PER_LOCK == 0)
            store_let_writers_in(store);
        Pool *pool = pool_new();
        Run *run = run_load(pool, store, runs_find(store, listed->id));
        run->tuning = tuning;
        if (run_is_only_accounting(run)) {
            Message verdict = verdict_of(run);
            IndexRow row = index_row_of_run(run, words_text(words, &verdict));
            row.cells[INDEX_STAMP] = TEXT(listed->stamp);
            build->entries[i] = index_row_copy(build->pool, &row);
            PUSH(build->pool, jobs, build->entries[i]);
        }
        pool_free(pool);
    }
    words_free(words);
    return jobs;
}

static void choose_job_pages(Build *build, RunIndex jobs)
{
    RunIndex worst = run_index_most_wasteful(build->pool, jobs, JOB_PAGE_LIMIT);
    EACH (job, jobs)
        (*job)->lacks_page = jobs.count > JOB_PAGE_LIMIT;
    EACH (job, worst)
        (*job)->lacks_page = false;
}

static bool publish_runs(Build *build)
{
    choose_job_pages(build, list_jobs(build));
    for (size_t i = 0; i < build->of.runs.count; i++) {
        if (build->entries[i] && build->entries[i]->lacks_page)
            continue;
        build->entries[i] = want_run(build, &build->of.runs.items[i]);
        if (!build->entries[i])
            PUSH(build->pool, build->stale, i);
    }
    if (!output_dir_claim(build->of.output, build->error))
        return false;
    pipeline_run((PipelineStages){build, take_draft, leave_as_drawn, write_draft},
                 build->of.jobs == 1 ? 1 : 2);
    return store_ok(build->of.store, build->error) && !build->has_failed;
}

static const char *stamp_of_all(Build *build, RunIndex rows)
{
    Text all = text_new(build->pool);
    text_printf(&all, "%s %d ", build->of.look, build->of.scaling);
    EACH (entry, rows)
        text_printf(&all, "%s%d", index_row_text(*entry, INDEX_STAMP), (*entry)->lacks_page);
    return stamp_of(build->pool, all.data);
}

static bool publish_program(Build *build, RunIndex rows, const char *name)
{
    Pool *pool = pool_new();
    Store *store = build->of.store;
    RunIndex chosen = run_index_scaling_study(pool, rows);
    Runs study = {0};
    store_let_writers_in(store);
    EACH (entry, chosen) {
        int64_t serial = runs_find(store, index_row_text(*entry, INDEX_ID));
        if (serial)
            PUSH(pool, study, run_load(pool, store, serial));
    }
    xmlDoc *document = site_program(rows, study, build->of.scaling);
    pool_free(pool);
    if (store_ok(store, build->error))
        return write_document(build, name, document, NULL);
    xmlFreeDoc(document);
    return false;
}

/*
 * Every accounting job may have a different name, so a program gets a page only if one of its runs
 * has a page.
 */
static bool choose_program_page(RunIndex rows)
{
    bool has_page = false;
    EACH (row, rows)
        has_page |= !(*row)->lacks_page;
    EACH (row, rows)
        (*row)->lacks_program_page = !has_page;
    return has_page;
}

static bool publish_programs(Build *build, RunIndex rows)
{
    OutputDir *output = build->of.output;
    RunIndexParts programs = run_index_split(build->pool, rows, INDEX_PROGRAM), stale = {0};
    Strings names = {0}, badges = {0};
    EACH (program, programs) {
        if (!choose_program_page(*program))
            continue;
        const char *name = index_row_text(LAST(*program), INDEX_PROGRAM);
        const char *page = site_program_path(build->pool, name, "html");
        const char *badge = site_program_path(build->pool, name, "svg");
        const char *stamp = stamp_of_all(build, *program);
        bool needs_page = output_dir_want(output, page, stamp);
        if (!output_dir_want(output, badge, stamp) && !needs_page)
            continue;
        PUSH(build->pool, stale, *program);
        PUSH(build->pool, names, page);
        PUSH(build->pool, badges, badge);
    }
    bool done = output_dir_claim(output, build->error);
    for (size_t i = 0; i < stale.count && done; i++)
        done = publish_program(build, stale.items[i], names.items[i]) &&
               write_document(build, badges.items[i], site_program_badge(stale.items[i]), NULL);
    return done;
}

static bool write_json(Build *build, RunIndex rows)
{
    Outfile out;
    if (!output_dir_begin(build->of.output, &out, build->pool, "index.json", build->error))
        return false;
    index_json_write(rows, out.file);
    return output_dir_commit(build->of.output, &out, "index.json", NULL, build->error);
}

/* Whether the files at the root must be written. They are made of all the runs. */
static bool want_root(Build *build)
{
    const ReportOptions *options = build->of.options;
    Text all = text_new(build->pool);
    text_printf(&all, "%s %s\n%s\n", build->of.look, options->title ? options->title : "",
                options->note ? options->note : "");
    EACH (run, build->of.runs)
        text_add(&all, run->stamp);
    const char *stamp = stamp_of(build->pool, all.data);
    bool is_stale = output_dir_want(build->of.output, "index.html", stamp);
    is_stale |= output_dir_want(build->of.output, "index.json", stamp);
    return output_dir_want(build->of.output, "badge.svg", stamp) || is_stale;
}

/*
 * A page is written before the pages that link to it, and removed after them, so that no link
 * breaks.
 */
static bool publish_all(Build *build)
{
    bool root_is_stale = want_root(build);
    if (!publish_runs(build))
        return false;
    RunIndex rows = {0};
    for (size_t i = 0; i < build->of.runs.count; i++)
        if (build->entries[i])
            PUSH(build->pool, rows, build->entries[i]);
    run_index_judge(build->pool, rows);
    if (!publish_programs(build, rows))
        return false;
    store_let_writers_in(build->of.store);
    if ((root_is_stale || build->stale.count) &&
        !(write_json(build, rows) && write_document(build, "badge.svg", site_badge(rows), NULL) &&
          write_document(build, "index.html", site_index(rows, build->of.options), NULL)))
        return false;
    return output_dir_finish(build->of.output, build->error);
}

bool publish(const Publication *publication, Error *error)
{
    Pool *pool = pool_new();
    Build build = {.of = *publication,
                   .pool = pool,
                   .templates = templates_new(publication->templates, 1),
                   .entries = NEW_ARRAY(pool, IndexRow *, publication->runs.count + 1),
                   .error = error};
    bool done = publish_all(&build);
    templates_free(build.templates);
    pool_free(pool);
    return done;
}
