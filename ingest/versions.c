#include "ingest/versions.h"

#include <inttypes.h>
#include <zlib.h>

#include "base/path.h"
#include "base/safe_open.h"

static Store *store_of(const Reading *reading)
{
    return reading->writer->store;
}

static bool digests_equal(Digest a, Digest b)
{
    return a.hash == b.hash && a.length == b.length;
}

static const char *text_of(Pool *pool, Digest content)
{
    return source_digest_text(pool, (SourceDigest){.content = content, .execution = ""});
}

/*
 * Whether the decompressed file begins with that content. A pipe cannot be read again, so the
 * answer for a pipe is always false.
 */
static bool path_begins_with(const char *path, Digest content)
{
    struct stat status;
    Error ignored = {0};
    bool is_file =
        !same(path, "-") && safe_stat(path, &status, &ignored) && S_ISREG(status.st_mode);
    int descriptor = is_file ? safe_open(path, OPEN_FILE, &ignored) : -1;
    if (descriptor < 0)
        return false;
    gzFile file = allocated(gzdopen(descriptor, "rb"));
    Digester digester = {0};
    char block[1024 * DIGEST_BLOCK];
    while (digester.length < content.length) {
        uint64_t left = content.length - digester.length;
        int wanted = (int)(left < sizeof block ? left : sizeof block);
        if (gzread(file, block, (unsigned)wanted) != wanted)
            break;
        digester_add(&digester, (Span){block, (size_t)wanted});
    }
    gzclose(file);
    return digests_equal(digester_result(&digester), content);
}

/*
 * Like path_begins_with(), but uses the file's digest where it can. That is empty if the file was
 * not read.
 */
static bool begins_with(const FileRead *file, Digest content)
{
    if (file->digest.length && file->digest.length <= content.length)
        return digests_equal(file->digest, content);
    return path_begins_with(file->path, content);
}

/* The path is stored as a digest, so that a removed run leaves no names behind. */
static const char *path_key(Pool *pool, const char *path)
{
    return pool_printf(pool, "%016" PRIx64, digest_of(span_of(path_resolve(pool, path))).hash);
}

/* A row of `seen_file`. Both digests are empty for a file that was never read. */
typedef struct {
    Digest content, bundle;
} SeenFile;

static SeenFile seen_file(const Reading *reading, const char *path)
{
    SeenFile seen = {0};
    EACH_ROW (row, store_of(reading), "SELECT content, bundle FROM seen_file WHERE path = ?",
              VALUES(TEXT(path_key(reading->pool, path))))
        seen = (SeenFile){.content = source_digest_parse(query_text(&row, 0)).content,
                          .bundle = source_digest_parse(query_text(&row, 1)).content};
    return seen;
}

void versions_note(const Reading *reading)
{
    Pool *pool = reading->pool;
    const char *bundle = text_of(pool, reading->digest);
    EACH (file, reading->files)
        store_do(store_of(reading),
                 "REPLACE INTO seen_file (path, content, bundle) VALUES (?, ?, ?)",
                 VALUES(TEXT(path_key(pool, file->path)), TEXT(text_of(pool, file->digest)),
                        TEXT(bundle)));
}

/* The files of one earlier bundle that still begin with their earlier content. */
typedef struct {
    Digest sum;
    size_t unchanged;
} MatchingFiles;

/*
 * A bundle's digest is the sum of its files' digests. So if the matching files add up to it, all
 * files of that bundle are still present.
 */
static void find_by_seen_files(Versions *versions, FilesRead files)
{
    const Reading *reading = versions->reading;
    Pool *pool = reading->pool;
    Interner bundles = {.pool = pool};
    MatchingFiles *matches = NEW_ARRAY(pool, MatchingFiles, files.count + 1);
    EACH (file, files) {
        SeenFile seen = seen_file(reading, file->path);
        if (!seen.bundle.length || !begins_with(file, seen.content))
            continue;
        MatchingFiles *match = &matches[intern(&bundles, KEY(seen.bundle))];
        match->sum.hash += seen.content.hash;
        match->sum.length += seen.content.length;
        match->unchanged += !file->digest.length || digests_equal(file->digest, seen.content);
        if (digests_equal(match->sum, seen.bundle))
            PUSH(pool, versions->earlier, seen.bundle);
        else if (match->unchanged == files.count && reading->options->grouping == GROUP_BY_RULES)
            PUSH(pool, versions->fuller, seen.bundle);
    }
}

static SourceFacts facts_of(const Reading *reading, size_t number)
{
    SourceFactsList found = source_facts_where(store_of(reading), reading->pool, "WHERE id = ?",
                                               VALUES(NUMBER(reading->writers.items[number]->id)));
    return found.count ? found.items[0] : (SourceFacts){.started = MISSING};
}

/*
 * A source that came from `merge` or from a database of format 1 has no rows in `seen_file`, and
 * only the path of its first file is known. If it had several files, an equal start time has to
 * serve as the proof.
 */
static void find_by_path(Versions *versions, const FileRead *file, const SourceFacts *first)
{
    const Reading *reading = versions->reading;
    SourceFactsList stored = source_facts_where(
        store_of(reading), reading->pool,
        "WHERE id = (SELECT max(id) FROM source WHERE path = ? AND +run NOT NULL)",
        VALUES(TEXT(file->path)));
    EACH (old, stored) {
        Digest content = source_digest_parse(old->digest).content;
        bool has_gained_files =
            reading->bundle->part || (reading->files.count > 1 && first->ranks > old->ranks);
        if ((has_gained_files && first->started == old->started &&
             content.length < reading->digest.length) ||
            begins_with(file, content))
            PUSH(reading->pool, versions->earlier, content);
    }
}

/*
 * Finds a file that was moved or renamed by its start time. The jobs of an array share a start
 * time, so a file is read again only if one of the two sources is incomplete or has gained
 * executions.
 */
static void find_by_start(Versions *versions, const FileRead *file, const SourceFacts *first)
{
    const Reading *reading = versions->reading;
    SourceFactsList stored =
        source_facts_where(store_of(reading), reading->pool,
                           "WHERE started = ? AND +run NOT NULL ORDER BY id DESC LIMIT 16",
                           VALUES(NUMBER(first->started)));
    EACH (old, stored) {
        Digest content = source_digest_parse(old->digest).content;
        if (!same(old->format, first->format) || !same(old->command, first->command))
            continue;
        bool may_have_grown = old->is_incomplete || (reading->writers.count > 1 &&
                                                     old->wall_seconds == first->wall_seconds);
        if (may_have_grown && begins_with(file, content))
            PUSH(reading->pool, versions->earlier, content);
        else if (first->is_incomplete && content.length > file->digest.length &&
                 path_begins_with(old->path, file->digest))
            PUSH(reading->pool, versions->fuller, content);
    }
}

static void find_by_files(Versions *versions, FilesRead files, const SourceFacts *first)
{
    find_by_seen_files(versions, files);
    EACH (file, files)
        if (!versions->earlier.count)
            find_by_path(versions, file, first);
}

Versions versions_find(const Reading *reading)
{
    Versions versions = {.reading = reading};
    const Bundle *bundle = reading->bundle;
    SourceFacts first = facts_of(reading, 0);
    find_by_files(&versions, reading->files, &first);
    if (!versions.earlier.count && bundle->part)
        find_by_path(&versions, &(FileRead){.path = bundle->path}, &first);
    if (!versions.earlier.count && reading->files.count == 1)
        find_by_start(&versions, &reading->files.items[0], &first);
    EACH (needless, bundle->stands_for) {
        FilesRead files = {0};
        EACH (file, (*needless)->files)
            PUSH(reading->pool, files, (FileRead){.path = file->path});
        find_by_files(&versions, files, &first);
    }
    return versions;
}

/*
 * Returns the stored source that has one of those contents and the same execution as `digest`, or
 * NULL.
 */
static const SourceFacts *stored_among(const Reading *reading, Digests contents, const char *digest)
{
    EACH (content, contents) {
        SourceDigest wanted = {.content = *content,
                               .execution = source_digest_parse(digest).execution};
        SourceFactsList found = source_facts_where(
            store_of(reading), reading->pool, "WHERE digest = ? AND +run NOT NULL LIMIT 1",
            VALUES(TEXT(source_digest_text(reading->pool, wanted))));
        if (found.count)
            return &found.items[0];
    }
    return NULL;
}

StoredVersion versions_match(const Versions *versions, size_t number, const char *digest)
{
    const Reading *reading = versions->reading;
    SourceFacts source = facts_of(reading, number);
    source.digest = digest;
    const SourceFacts *old = stored_among(reading, versions->earlier, digest);
    bool is_outdated = old != NULL;
    if (!old)
        old = stored_among(reading, versions->fuller, digest);
    if (!old) {
        old = source_other_version(store_of(reading), reading->pool, &source);
        is_outdated = old && source_is_fuller(&source, old);
    }
    if (!old)
        return (StoredVersion){0};
    return (StoredVersion){
        .source = old->id,
        .run = old->run,
        .is_outdated = is_outdated,
        .differs = old->is_incomplete || (old->covers_whole_job && is_outdated) ||
                   number + 1 == reading->writers.count || source.ranks > old->ranks ||
                   source.wall_seconds > old->wall_seconds,
    };
}
