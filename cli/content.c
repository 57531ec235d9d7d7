#include "cli/content.h"

#include <unistd.h>

#include "analysis/catalog.h"
#include "analysis/findings/tuning.h"
#include "base/path.h"
#include "base/safe_open.h"
#include "base/text.h"
#include "ingest/ingest.h"
#include "ingest/page/page.h"
#include "ingest/recognise.h"
#include "store/query.h"

/* No reader looks further down in a folder that it has claimed. */
enum { CLAIMED_DEPTH = 4 };

static bool is_gzipped(int descriptor)
{
    char magic[2];
    return pread(descriptor, magic, sizeof magic, 0) == sizeof magic &&
           span_is((Span){magic, sizeof magic}, "\x1F\x8B");
}

static bool is_binary(Span head)
{
    for (size_t i = 0; i < head.length; i++)
        if ((unsigned char)head.at[i] < '\a')
            return true;
    return false;
}

static bool is_own_page(Span head)
{
    return span_starts(head, "<!DOCTYPE html") &&
           span_find(head, "<meta name=\"generator\" content=\"hpcbrief ");
}

/*
 * Some exported tables look like a profile, but the next export must still be able to replace them.
 */
static bool is_own_table(Pool *pool, Span head)
{
    Span heading = {0};
    span_split(&head, '\n', &heading);
    if (span_starts(heading, "# ") && span_find(heading, " irank "))
        return true; /* the layout of IPM's map files */
    for (const TableSpec *const *spec = catalog_tables; *spec; spec++) {
        Text keys = text_new(pool);
        for (const Column *column = (*spec)->columns; column->key; column++)
            text_join(&keys, ",", column->key);
        if (span_is(heading, keys.data) || span_is(heading, pool_printf(pool, "run,%s", keys.data)))
            return true;
    }
    return false;
}

/* The tables of a Markdown summary look like a profile too. */
static bool is_own_report(Span head)
{
    return (span_starts(head, "{") && span_find(head, "\"generator\": \"hpcbrief ")) ||
           (span_starts(head, "### ") && span_find(head, "\nMade by hpcbrief ")) ||
           (span_starts(head, "<?xml") && span_find(head, " generator=\"hpcbrief "));
}

/*
 * If a reader takes a folder as a whole, its files are part of a profile even if they are not one
 * alone.
 */
static bool lies_in_claimed_folder(Pool *pool, const char *path)
{
    const char *folder = path_resolve(pool, path);
    for (int level = 0; level < CLAIMED_DEPTH; level++) {
        folder = path_folder(pool, folder);
        for (const Reader *const *reader = readers; *reader; reader++)
            if ((*reader)->claim_folder && !(*reader)->owns &&
                (*reader)->claim_folder(pool, folder).count)
                return true;
    }
    return false;
}

/*
 * A forced reader may accept a line or two of any text, so the file counts only if all its lines
 * are understood.
 */
static bool is_read_by(Pool *pool, const Reader *reader, const char *path)
{
    const IngestOptions options = {.from = reader, .jobs = 1};
    Error error = {0};
    Ingest trial = {.pool = pool, .store = store_temporary(&error), .options = &options};
    if (!trial.store)
        return false;
    Strings paths = {0};
    PUSH(pool, paths, path);
    Found found = find_profiles(pool, paths, &options);
    store_begin(trial.store);
    ingest_bundles(&trial, found.bundles);
    bool is_read =
        trial.runs.count &&
        store_number(trial.store, "SELECT count(*) FROM warning WHERE code = 'unread-lines'",
                     NO_VALUES) == 0;
    store_close(trial.store);
    found_close(&found);
    return is_read;
}

/*
 * Whether --from would make a profile of this text. perf-data is not tried, since it starts perf.
 */
static bool is_read_when_forced(Pool *pool, const char *path)
{
    for (const Reader *const *reader = readers; *reader; reader++)
        if (!same((*reader)->name, "perf-data") && is_read_by(pool, *reader, path))
            return true;
    return false;
}

/*
 * Trying every reader takes long, so it is skipped for two kinds of output that no reader takes:
 * exported JSON tables, which can be huge, and badges, of which a site has many.
 */
static bool is_surely_unread(Span head)
{
    return (span_starts(head, "[") && span_starts(span_trim(span_after(head, 1)), "{")) ||
           span_starts(head, "<svg ");
}

static bool has_more_than_comments(Span head)
{
    for (Span line; span_split(&head, '\n', &line);)
        if (span_trim(line).length && !span_starts(span_trim(line), "#"))
            return true;
    return false;
}

static bool is_settings(Pool *pool, Span head, const char *path)
{
    return span_find(head, "xmlns:xsl=") ||
           (has_more_than_comments(head) && tuning_read(tuning_new(pool), path, &(Error){0}));
}

static Content content_of_stream(Pool *pool, Stream *stream, const char *path)
{
    Span head = stream_head(stream);
    Input file = {.path = path, .name = path};
    if (stream_status(stream, &(Error){0}) == STREAM_FAILED)
        return CONTENT_UNREADABLE;
    if (span_starts(head, "SQLite format 3"))
        return CONTENT_DATABASE;
    if (page_reader.detect(head))
        return CONTENT_PAGE_WITH_DATA;
    if (is_own_page(head))
        return CONTENT_PAGE;
    if (!head.length || is_own_report(head) || is_own_table(pool, head))
        return CONTENT_TEXT;
    /* recognise() may move on in the stream, which ends the life of `head`. */
    Content otherwise = is_binary(head)                 ? CONTENT_BINARY
                        : is_settings(pool, head, path) ? CONTENT_SETTINGS
                                                        : CONTENT_TEXT;
    bool may_be_forced = otherwise == CONTENT_TEXT && !is_surely_unread(head);
    bool is_profile = is_unread_profile(head) || recognise(stream, &file, NULL, &(Error){0}) ||
                      lies_in_claimed_folder(pool, path) ||
                      (may_be_forced && is_read_when_forced(pool, path));
    return is_profile ? CONTENT_PROFILE : otherwise;
}

Content content_of(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return CONTENT_NONE;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return CONTENT_SPECIAL;
    int descriptor = safe_open(path, OPEN_FILE, &(Error){0});
    if (descriptor < 0)
        return CONTENT_UNREADABLE;
    bool is_packed = is_gzipped(descriptor);
    Pool *pool = pool_new();
    Stream *stream = stream_adopt(descriptor, path);
    Content content = content_of_stream(pool, stream, path);
    stream_close(stream);
    pool_free(pool);
    return is_packed && !content_data_name(content) ? CONTENT_BINARY : content;
}

const char *content_data_name(Content content)
{
    static const char *const names[] = {
        [CONTENT_PAGE_WITH_DATA] = "a page that holds a profile's data",
        [CONTENT_PROFILE] = "a profile",
        [CONTENT_DATABASE] = "a database",
        [CONTENT_SETTINGS] = "a template or a file of thresholds",
        [CONTENT_BINARY] = "a packed or binary file",
        [CONTENT_UNREADABLE] = "a file that hpcbrief may not read",
    };
    return names[content];
}
