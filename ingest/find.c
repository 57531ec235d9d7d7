#include "ingest/find.h"

#include "base/path.h"
#include "base/safe_open.h"
#include "ingest/group.h"
#include "ingest/recognise.h"

typedef struct {
    Pool *pool;
    const IngestOptions *options;
    Found found;
    Interner folders; /* those entered for this argument, against loops of links */
    size_t argument;
    Interner kin;
    Groups candidates; /* by kin: the bundles that such a file might join */
} Search;

static void complain(Search *search, bool is_named, const char *message)
{
    Strings *list = is_named ? &search->found.errors : &search->found.warnings;
    PUSH(search->pool, *list, pool_copy(search->pool, message));
}

static Bundle *add_bundle(Search *search, const Reader *reader, const char *path, bool is_named)
{
    Bundle *bundle = NEW(search->pool, Bundle);
    *bundle = (Bundle){reader, path, .argument = search->argument, .is_named = is_named};
    bundle->label = label_of(search->pool, path);
    PUSH(search->pool, search->found.bundles, bundle);
    return bundle;
}

/* Files that are named join each other; those that are found join others of their folder. */
static Group *candidates_for(Search *search, const Reader *reader, const Input *file, bool is_named)
{
    Pool *scratch = pool_new();
    Text key = text_new(scratch);
    text_add(&key, reader->name);
    if (search->options->grouping != GROUP_ONE_RUN) {
        if (!is_named)
            text_printf(&key, " %zu %s", search->argument, path_folder(scratch, file->path));
        text_printf(&key, "\n%s", reader->kin ? reader->kin(scratch, file, search->options) : "");
    }
    size_t number = intern(&search->kin, text_span(&key));
    pool_free(scratch);
    if (number == search->candidates.count)
        PUSH(search->pool, search->candidates, (Group){0});
    return &search->candidates.items[number];
}

static Bundle *bundle_for(Search *search, const Reader *reader, const Input *file, bool is_named)
{
    if (!reader->joins || search->options->grouping == GROUP_EACH)
        return add_bundle(search, reader, file->path, is_named);
    Group *candidates = candidates_for(search, reader, file, is_named);
    for (size_t i = candidates->count; i-- > 0;)
        if (reader->joins(search->pool, candidates->items[i], file, search->options))
            return candidates->items[i];
    PUSH(search->pool, *candidates, add_bundle(search, reader, file->path, is_named));
    return LAST(*candidates);
}

static void visit_file(Search *search, const char *path, const struct stat *status, bool is_named)
{
    Error error = {0};
    Input file = {path, same(path, "-") ? "standard input" : path};
    OpenKind kind = S_ISREG(status->st_mode) ? OPEN_FILE : OPEN_ANY;
    Stream *stream =
        same(path, "-") ? stream_open(path, &error) : safe_open_stream(path, kind, &error);
    const Reader *forced = is_named ? search->options->from : NULL;
    const Reader *reader = stream ? recognise(stream, &file, forced, &error) : NULL;
    if (reader && !S_ISREG(status->st_mode))
        file.pipe = stream;
    else
        stream_close(stream);

    if (reader && (!search->options->from || reader == search->options->from)) {
        Bundle *bundle = bundle_for(search, reader, &file, is_named);
        PUSH(search->pool, bundle->files, file);
        search->found.bytes += (uint64_t)status->st_size;
    } else if (is_named || !stream) {
        complain(search, is_named, error.message);
    } else {
        search->found.skipped++;
    }
}

/* The reader that takes the folder, or NULL. */
static const Reader *claim_folder(Search *search, const char *path, bool is_named)
{
    for (const Reader *const *reader = readers; *reader; reader++) {
        const Reader *from = search->options->from;
        if (!(*reader)->claim_folder || (from && from != *reader))
            continue;
        Strings parts = (*reader)->claim_folder(search->pool, path);
        EACH (part, parts) {
            Bundle *bundle = add_bundle(search, *reader, path, is_named);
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
        complain(search, is_named, error.message);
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
        complain(search, is_named, error.message);
    else if (S_ISDIR(status.st_mode))
        visit_folder(search, path, &status, is_named);
    else if (is_named || S_ISREG(status.st_mode))
        visit_file(search, path, &status, is_named);
    else
        search->found.skipped++; /* opening a pipe that merely lies about could wait for ever */
}

static void visit_argument(Search *search, const char *path)
{
    Found before = search->found;
    search->folders = (Interner){search->pool};
    visit(search, path, true);
    if (search->folders.keys.count && search->found.bundles.count == before.bundles.count &&
        search->found.bytes == before.bytes && search->found.errors.count == before.errors.count)
        complain(search, true,
                 pool_printf(search->pool,
                             "%s holds no profile that hpcbrief knows. Name one of its files to "
                             "learn why not.",
                             path));
}

Found find_profiles(Pool *pool, Strings paths, const IngestOptions *options)
{
    Search search = {pool, options, .kin = {pool}};
    for (; search.argument < paths.count; search.argument++)
        if (paths.items[search.argument])
            visit_argument(&search, paths.items[search.argument]);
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
