#include "ingest/bundle.h"

#include "base/path.h"
#include "ingest/recognise.h"

/* Files come in name order, so a file that fits none of the latest bundles fits no earlier one. */
enum { CANDIDATE_LIMIT = 16 };

Bundle *bundler_add(Bundler *bundler, const Reader *reader, const char *path, bool is_named)
{
    Bundle *bundle = NEW(bundler->pool, Bundle);
    *bundle = (Bundle){.reader = reader,
                       .path = path,
                       .label = label_of(bundler->pool, path),
                       .argument = bundler->argument,
                       .is_named = is_named};
    PUSH(bundler->pool, bundler->bundles, bundle);
    return bundle;
}

/* Returns the index in `candidates` of the list for this key, adding the list if it is new. */
static size_t candidates_for(Bundler *bundler, const char *key)
{
    bundler->keys.pool = bundler->pool;
    size_t number = intern(&bundler->keys, span_of(key));
    if (number == bundler->candidates.count)
        PUSH(bundler->pool, bundler->candidates, (Bundles){0});
    return number;
}

/*
 * Only files with equal keys may share a bundle. Files named on the command line may join each
 * other, and files found in a folder may join others of that folder.
 */
static const char *key_of(const Bundler *bundler, Pool *scratch, const Reader *reader,
                          const Input *file, bool is_named)
{
    if (bundler->options->grouping == GROUP_ONE_RUN)
        return reader->name;
    const char *place = is_named ? ""
                                 : pool_printf(scratch, "%zu %s", bundler->argument,
                                               path_folder(scratch, file->path));
    const char *key = reader->group_key ? reader->group_key(scratch, file, bundler->options) : "";
    if (reader->job_name)
        key = path_join(scratch, path_folder(scratch, file->path), reader->job_name(scratch, file));
    return pool_printf(scratch, "%s\n%s\n%s", reader->name, place, key);
}

static Bundle *latest_that_fits(const Bundler *bundler, size_t index, const Input *file)
{
    Bundles candidates = bundler->candidates.items[index];
    for (size_t back = 1; back <= candidates.count && back <= CANDIDATE_LIMIT; back++) {
        Bundle *bundle = candidates.items[candidates.count - back];
        if (bundle->reader->joins(bundler->pool, bundle, file, bundler->options))
            return bundle;
    }
    return NULL;
}

/*
 * If the user names two files together and their reader agrees, they belong together. So a named
 * file that finds no bundle by its key is also offered to the last named bundle.
 */
static Bundle *bundle_for(Bundler *bundler, const Reader *reader, const Input *file, bool is_named)
{
    if (!reader->joins || bundler->options->grouping == GROUP_EACH)
        return bundler_add(bundler, reader, file->path, is_named);
    Pool *scratch = pool_new();
    size_t index = candidates_for(bundler, key_of(bundler, scratch, reader, file, is_named));
    pool_free(scratch);
    Bundle *bundle = latest_that_fits(bundler, index, file);
    if (bundle)
        return bundle;
    Bundle *last = bundler->bundles.count ? LAST(bundler->bundles) : NULL;
    bool fits_last = is_named && last && last->is_named && last->reader == reader && !last->part &&
                     reader->joins(bundler->pool, last, file, bundler->options);
    bundle = fits_last ? last : bundler_add(bundler, reader, file->path, is_named);
    PUSH(bundler->pool, bundler->candidates.items[index], bundle);
    return bundle;
}

void bundler_add_file(Bundler *bundler, const Reader *reader, Input file, bool is_named)
{
    Bundle *bundle = bundle_for(bundler, reader, &file, is_named);
    PUSH(bundler->pool, bundle->files, file);
}

/*
 * The key consists of the folder, the name up to its first dot, and any numbers between later dots.
 * So job.report-flat matches job, but job.17 does not match job.18.
 */
static const char *recording_key(Pool *pool, const Bundle *bundle, Span reader)
{
    Text key = text_new(pool);
    text_printf(&key, "%.*s\n%zu %s", (int)reader.length, reader.at,
                bundle->is_named ? 0 : bundle->argument + 1, path_folder(pool, bundle->path));
    Span rest = span_of(bundle->label), word;
    int64_t number = 0;
    for (bool is_first = true; span_split(&rest, '.', &word); is_first = false)
        if (is_first || parse_integer(word, &number))
            text_printf(&key, "\n%.*s", (int)word.length, word.at);
    return key.data;
}

static bool is_same_recording(const Bundle *a, const Bundle *b)
{
    return !a->files.count || !b->files.count ||
           (a->files.count <= b->files.count &&
            !periods_differ(a->files.items[0].period, b->files.items[0].period));
}

typedef struct {
    Interner keys;
    LIST(Bundles) bundles; /* for each recording_key() */
} Recordings;

/*
 * Returns the bundle that holds the same recording in a preferred format (see Reader.yields_to), or
 * NULL.
 */
static Bundle *better_form(const Recordings *recordings, const Bundle *bundle)
{
    if (!bundle->reader->yields_to)
        return NULL;
    for (Span rest = span_of(bundle->reader->yields_to), reader; span_split(&rest, '|', &reader);) {
        const char *key = recording_key(recordings->keys.pool, bundle, reader);
        size_t number = intern_find(&recordings->keys, span_of(key));
        Bundles others =
            number < recordings->bundles.count ? recordings->bundles.items[number] : (Bundles){0};
        for (size_t i = 0; i < others.count && i < CANDIDATE_LIMIT; i++)
            if (is_same_recording(bundle, others.items[i]))
                return others.items[i];
    }
    return NULL;
}

Bundles bundles_needed(Pool *pool, Bundles bundles, Grouping grouping)
{
    if (grouping != GROUP_BY_RULES)
        return bundles;
    Pool *scratch = pool_new();
    Recordings recordings = {.keys = {.pool = scratch}};
    EACH (bundle, bundles) {
        const char *key = recording_key(scratch, *bundle, span_of((*bundle)->reader->name));
        size_t number = intern(&recordings.keys, span_of(key));
        if (number == recordings.bundles.count)
            PUSH(scratch, recordings.bundles, (Bundles){0});
        PUSH(scratch, recordings.bundles.items[number], *bundle);
    }
    Bundles needed = {0};
    EACH (bundle, bundles) {
        Bundle *better = better_form(&recordings, *bundle);
        PUSH(pool, *(better ? &better->stands_for : &needed), *bundle);
    }
    pool_free(scratch);
    return needed;
}
