#include "store/source_facts.h"

#include <inttypes.h>

#include "base/span.h"
#include "store/vocabulary.h"

#define SELECT_FACTS                                                                          \
    "SELECT id, run, (SELECT group_concat(code, ' ') FROM warning WHERE source = source.id)," \
    " format, path, digest, app, command, user, job, started, ranks,"                         \
    " (SELECT value FROM measure WHERE source = source.id AND key = 'wall_seconds'),"         \
    " (SELECT value FROM measure WHERE source = source.id AND key = 'covers_whole_job')"      \
    " FROM source "

/* Whether any of the space-separated warning codes marks a source as incomplete. */
static bool has_incomplete_code(const char *codes)
{
    for (Span rest = span_of(codes ? codes : ""), code; span_split(&rest, ' ', &code);)
        for (IncompleteReason reason = 0; reason < INCOMPLETE_REASON_COUNT; reason++)
            if (span_is(code, incomplete_code(reason)))
                return true;
    return false;
}

SourceFactsList source_facts_where(Store *store, Pool *pool, const char *clause, Values values)
{
    SourceFactsList list = {0};
    char *sql = pool_printf(pool, "%s%s", SELECT_FACTS, clause);
    Query row = store_query_often(store, sql, values);
    pool_release(sql);
    while (query_next(&row)) {
        SourceFacts facts = {.id = query_id(&row, 0),
                             .run = query_id(&row, 1),
                             .is_incomplete = has_incomplete_code(query_text(&row, 2))};
        double covers_whole_job = 0;
        query_read(&row, 3, pool,
                   TEXTS(&facts.format, &facts.path, &facts.digest, &facts.app, &facts.command,
                         &facts.user, &facts.job),
                   NUMBERS(&facts.started, &facts.ranks, &facts.wall_seconds, &covers_whole_job));

        facts.covers_whole_job = covers_whole_job > 0;
        PUSH(pool, list, facts);
    }
    return list;
}

SourceFactsList source_facts_of_run(Store *store, Pool *pool, int64_t run)
{
    return source_facts_where(store, pool, "WHERE run = ? ORDER BY id", VALUES(NUMBER(run)));
}

const char *source_digest_text(Pool *pool, SourceDigest digest)
{
    return pool_printf(pool, "%016" PRIx64 "-%" PRIu64 "-%s", digest.content.hash,
                       digest.content.length, digest.execution);
}

SourceDigest source_digest_parse(const char *text)
{
    SourceDigest unknown = {.execution = ""};
    char *end = NULL;
    if (!text)
        return unknown;
    Digest content = {.hash = strtoull(text, &end, 16)};
    if (*end != '-')
        return unknown;
    content.length = strtoull(end + 1, &end, 10);
    return *end == '-' ? (SourceDigest){.content = content, .execution = end + 1} : unknown;
}

bool source_is_fuller(const SourceFacts *a, const SourceFacts *b)
{
    if (a->covers_whole_job && a->wall_seconds != b->wall_seconds)
        return a->wall_seconds > known_or(b->wall_seconds, -1);
    if (!a->covers_whole_job && a->is_incomplete != b->is_incomplete && !(a->ranks > b->ranks) &&
        !(a->ranks < b->ranks))
        return b->is_incomplete;
    return source_digest_parse(a->digest).content.length >
           source_digest_parse(b->digest).content.length;
}

bool sources_are_versions(const SourceFacts *a, const SourceFacts *b)
{
    if (!same(a->format, b->format) || a->started != b->started || !same(a->job, b->job))
        return false;
    if (a->covers_whole_job)
        return a->job != NULL;
    const SourceFacts *lesser = source_is_fuller(a, b) ? b : a;
    return lesser->is_incomplete && same(a->path, b->path) && same(a->command, b->command) &&
           same(source_digest_parse(a->digest).execution, source_digest_parse(b->digest).execution);
}

const SourceFacts *source_other_version(Store *store, Pool *pool, const SourceFacts *source)
{
    SourceFactsList candidates = source_facts_where(
        store, pool,
        source->covers_whole_job
            ? "WHERE job = ?1 AND format = ?2 AND +started = ?4 AND +run NOT NULL"
            : "WHERE path = ?3 AND started = ?4 AND +run NOT NULL ORDER BY id DESC LIMIT 16",
        VALUES(TEXT(source->job), TEXT(source->format), TEXT(source->path),
               NUMBER(source->started)));
    EACH (candidate, candidates)
        if (sources_are_versions(source, candidate))
            return candidate;
    return NULL;
}
