#include "ingest/find.h"

#include "base/path.h"
#include "base/safe_open.h"
#include "ingest/bundle.h"
#include "ingest/recognise.h"

typedef struct {
    Pool *pool;
    const IngestOptions *options;
    Found found;
    Interner folders; /* those entered for this argument, to stop loops of links */
    Bundler bundler;
} Search;

static void add_problem(Search *search, bool is_named, const char *message)
{
    Strings *list = is_named ? &search->found.errors : &search->found.warnings;
    PUSH(search->pool, *list, pool_copy(search->pool, message));
}

/*
 * Returns the file's reader, or NULL. A file that was only found in a folder is skipped if its
 * format is in doubt.
 */
static const Reader *examine(const Search *search, Stream *stream, Input *file, bool is_named,
                             Error *error)
{
    const Reader *from = search->options->from;
    const Reader *reader = recognise(stream, file, is_named ? from : NULL, error);
    if (!reader || (!is_named && !from && reader->is_doubtful &&
                    reader->is_doubtful(stream_head(stream), file->path)))
        return NULL;
    if (reader->period_of)
        file->period = reader->period_of(stream_head(stream), file->path);
    return reader;
}

static void visit_file(Search *search, const char *path, const struct stat *status, bool is_named)
{
    Error error = {0};
    Input file = {path, same(path, "-") ? "standard input" : path};
    OpenKind kind = S_ISREG(status->st_mode) ? OPEN_FILE : OPEN_ANY;
    Stream *stream =
        same(path, "-") ? stream_open(path, &error) : safe_open_stream(path, kind, &error);
    const Reader *reader = stream ? examine(search, stream, &file, is_named, &error) : NULL;
    if (reader && !S_ISREG(status->st_mode))
        file.pipe = stream;
    else
        stream_close(stream);

    if (reader && (!search->options->from || reader == search->options->from)) {
        bundler_add_file(&search->bundler, reader, file, is_named);
        search->found.bytes += (uint64_t)status->st_size;
    } else if (is_named || !stream) {
        add_problem(search, is_named, error.message);
    } else {
        search->found.skipped++;
    }
}

/* Returns the reader that reads this folder as a whole, after adding its bundles, or NULL. */
static const Reader *claim_folder(Search *search, const char *path, bool is_named)
{
    for (const Reader *const *reader = readers; *reader; reader++) {
        const Reader *from = search->options->from;
        if (!(*reader)->claim_folder || (from && from != *reader))
            continue;
        Strings parts = (*reader)->claim_folder(search->pool, path);
        EACH (part, parts) {
            Bundle *bundle = bundler_add(&search->bundler, *reader, path, is_named);
            bundle->part = *part;
            bundle->label = path_base(path_resolve(search->pool, path));
            if (parts.count > 1)
                bundle->label = pool_printf(search->pool, "%s %s", bundle->label, *part);
        }
        if (parts.count)
            return *reader;
    }
    return NULL;
}

static void visit(Search *search, const char *path, bool is_named);

static void visit_folder(Search *search, const char *path, const struct stat *status, bool is_named)
{
    const uint64_t identity[] = {status->st_dev, status->st_ino};
    if (!intern_is_new(&search->folders, KEY(identity)))
        return;
    const Reader *owner = claim_folder(search, path, is_named);
    if (owner && !owner->owns)
        return;
    Strings names = {0};
    Error error = {0};
    if (!path_entries(search->pool, path, &names, &error))
        add_problem(search, is_named, error.message);
    EACH (name, names) {
        const char *entry = path_join(search->pool, path, *name);
        if (!(owner && owner->owns(entry)))
            visit(search, entry, false);
    }
}

static void visit(Search *search, const char *path, bool is_named)
{
    struct stat status = {0};
    Error error = {0};
    if (!same(path, "-") && !safe_stat(path, &status, &error))
        add_problem(search, is_named, error.message);
    else if (S_ISDIR(status.st_mode))
        visit_folder(search, path, &status, is_named);
    else if (is_named || S_ISREG(status.st_mode))
        visit_file(search, path, &status, is_named);
    else
        /*
         * A pipe that is only found in a folder is not opened, because that could block for ever.
         */
        search->found.skipped++;
}

static void visit_argument(Search *search, const char *path)
{
    Found before = search->found;
    size_t bundles_before = search->bundler.bundles.count;
    search->folders = (Interner){search->pool};
    visit(search, path, true);
    if (search->folders.keys.count && search->bundler.bundles.count == bundles_before &&
        search->found.bytes == before.bytes && search->found.errors.count == before.errors.count)
        add_problem(search, true,
                    pool_printf(search->pool,
                                "%s holds no profile that hpcbrief knows. Name one of its files to "
                                "learn why not.",
                                path));
}

Found find_profiles(Pool *pool, Strings paths, const IngestOptions *options)
{
    Search search = {
        .pool = pool, .options = options, .bundler = {.pool = pool, .options = options}};
    for (size_t i = 0; i < paths.count; i++) {
        search.bundler.argument = i;
        if (paths.items[i])
            visit_argument(&search, paths.items[i]);
    }
    search.found.bundles = search.bundler.bundles;
    search.found.needed = bundles_needed(pool, search.found.bundles, options->grouping);
    return search.found;
}

void found_close(Found *found)
{
    EACH (bundle, found->bundles)
        EACH (file, (*bundle)->files) {
            stream_close(file->pipe);
            file->pipe = NULL;
        }
}
