/*
 * What the store knows about the execution that a source measured. `ingest` and `merge` use these
 * facts to decide whether two sources belong to the same job. The given pool owns all results.
 */
#ifndef STORE_SOURCE_FACTS_H
#define STORE_SOURCE_FACTS_H

#include "base/digest.h"
#include "base/list.h"
#include "store/query.h"

/* Text is NULL, and a number is missing, where the source does not say. */
typedef struct {
    int64_t id, run;
    const char *format, *path, *digest;
    const char *app, *command, *user, *job;
    double started, wall_seconds, ranks;
    bool is_incomplete; /* it has a warning with the code of an IncompleteReason */
    bool covers_whole_job;
} SourceFacts;

typedef LIST(SourceFacts) SourceFactsList;

/* The sources that an SQL clause such as "WHERE run = ? ORDER BY id" selects from `source`. */
SourceFactsList source_facts_where(Store *store, Pool *pool, const char *clause, Values values);

SourceFactsList source_facts_of_run(Store *store, Pool *pool, int64_t run);

/*
 * A source's digest identifies the content of its files, and one of the executions that they
 * contain. Run ids are computed from the text of digests, so its format must never change.
 */
typedef struct {
    Digest content;
    const char *execution; /* the part of a claimed folder, if any, and a number from 0 */
} SourceDigest;

const char *source_digest_text(Pool *pool, SourceDigest digest);

/*
 * Parses the text of a digest. The result points into `text`. If the text has another format, the
 * result's content is zero.
 */
SourceDigest source_digest_parse(const char *text);

/*
 * Whether two sources are the same execution, read at different times. That is so if they have the
 * same path and start time, and the less complete one is marked as incomplete. Accounting records
 * of a whole job need only the same job id and start time.
 */
bool sources_are_versions(const SourceFacts *a, const SourceFacts *b);

/* Given two versions of a source, returns whether `a` is more complete than `b`. */
bool source_is_fuller(const SourceFacts *a, const SourceFacts *b);

/* Returns a source of a stored run that is another version of this one, or NULL. */
const SourceFacts *source_other_version(Store *store, Pool *pool, const SourceFacts *source);

#endif
