#include "tests/fuzz/trial.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

#include "analysis/catalog.h"
#include "analysis/run_load.h"
#include "base/base64.h"
#include "base/path.h"
#include "ingest/ingest.h"
#include "render/export/json.h"
#include "render/report.h"
#include "store/select.h"
#include "tests/fuzz/binary_trial.h"

#define OPENING "==> "
#define CLOSING " <==\n"

enum { RUN_LIMIT = 3, FILE_LIMIT = 64 };

static void write_file(Pool *pool, const char *folder, Span name, Span content)
{
    const char *path = path_join(pool, folder, span_copy(pool, name));
    if (strstr(path + strlen(folder), ".."))
        return;
    for (const char *slash = path + strlen(folder); *slash && (slash = strchr(slash + 1, '/'));)
        mkdir(span_copy(pool, span_between(path, slash)), 0777);
    FILE *file = fopen(path, "wb");
    if (!file)
        return;
    fwrite(content.at, 1, content.length, file);
    fclose(file);
}

/* Returns the path to name as the input. */
static const char *write_input(Pool *pool, const char *folder, Span bytes)
{
    if (!span_starts(bytes, OPENING)) {
        write_file(pool, folder, span_of("input"), bytes);
        return path_join(pool, folder, "input");
    }
    const char *close;
    for (int files = 0; files < FILE_LIMIT && (close = span_find(bytes, CLOSING)) &&
                        close >= bytes.at + strlen(OPENING);
         files++) {
        Span name = span_between(bytes.at + strlen(OPENING), close);
        Span rest = span_between(close + strlen(CLOSING), span_end(bytes));
        const char *next = span_find(rest, "\n" OPENING);
        write_file(pool, folder, name, next ? span_between(rest.at, next) : rest);
        bytes = span_between(next ? next + 1 : span_end(rest), span_end(rest));
    }
    return folder;
}

static int remove_inside(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type;
    return place->level ? remove(path) : 0;
}

static void ignore_row(void *context, const Value *row)
{
    (void)context, (void)row;
}

static void report(Pool *pool, Store *store, const Ingest *ingest)
{
    Runs runs = {0};
    for (size_t i = 0; i < ingest->runs.count && i < RUN_LIMIT; i++)
        PUSH(pool, runs, run_load(pool, store, ingest->runs.items[i].run));
    if (!runs.count)
        return;
    json_object_put(json_report(runs));
    for (const TableSpec *const *spec = catalog_tables; *spec; spec++)
        if ((*spec)->is_large)
            table_scan(runs.items[0], *spec, ignore_row, NULL);
    xmlFreeDoc(report_build(runs, &(ReportOptions){0}));
}

static void try_reader(Pool *pool, const FuzzTrial *trial, const Reader *reader, Span bytes)
{
    const char *path = write_input(pool, trial->folder, bytes);
    /* The length picks the grouping, so that the fuzzer reaches both. */
    IngestOptions options = {reader, bytes.length % 4 ? GROUP_BY_RULES : GROUP_ONE_RUN, .jobs = 1};
    Ingest ingest = {pool, trial->store, &options, .keep_repeats = true};
    Found found = find_profiles(pool, (Strings){&path, 1, 1}, &options);
    ingest_bundles(&ingest, found.needed);
    found_close(&found);
    if (trial->reports)
        report(pool, trial->store, &ingest);
}

/* The reader unpacks gzip only where it finds it, so the lines can go in as they are. */
static Span page_around(Pool *pool, Span lines)
{
    Text page = text_new(pool);
    text_add(&page, "<html><script id=\"hpcbrief-data\">");
    base64_encode(&page, lines);
    text_add(&page, "</script></html>");
    return text_span(&page);
}

static void try_selector(Pool *pool, Store *store, Span bytes)
{
    Serials runs = {0};
    Error refusal = {0};
    Tag tag;
    const char *text = span_copy(pool, bytes);
    int64_t run = runs_add(store, "0123456789ab", "halo");
    runs_tag(store, run, (Tag){"compiler", "gcc"});
    if (tag_parse(pool, text, &tag, &refusal))
        runs_tag(store, run, tag);
    select_runs(store, pool, pool_printf(pool, "@%s", text), &runs, &refusal);
}

bool trial_run(const FuzzTrial *trial, Span bytes, Error *error)
{
    const char *target = trial->target;
    Store *store = trial->store;
    bool is_embedded_data = same(target, "embedded-data");
    const Reader *reader = reader_named(is_embedded_data ? "page" : target);
    bool is_binary = matches_any(target, BINARY_TARGETS);
    if (!reader && !is_binary && !same(target, "selector"))
        return fail(error, "there is no target '%s'.", target);
    Pool *pool = pool_new();
    store_savepoint(store);
    if (reader)
        try_reader(pool, trial, reader, is_embedded_data ? page_around(pool, bytes) : bytes);
    else if (is_binary)
        try_binary(pool, target, write_input(pool, trial->folder, bytes));
    else
        try_selector(pool, store, bytes);
    nftw(trial->folder, remove_inside, 16, FTW_DEPTH | FTW_PHYS);
    store_end_savepoint(store, false);
    pool_free(pool);
    return store_ok(store, error);
}
