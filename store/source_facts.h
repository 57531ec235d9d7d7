/*
 * What the store knows about the execution that a source measured. `ingest` and `merge` use these
 * facts to decide whether two sources are of one job. All memory is the given pool's.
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
    bool is_incomplete; /* for any IncompleteReason */
    bool covers_whole_job;
} SourceFacts;

typedef LIST(SourceFacts) SourceFactsList;

/* The sources that an SQL clause such as "WHERE run = ? ORDER BY id" selects from `source`. */
SourceFactsList source_facts_where(Store *store, Pool *pool, const char *clause, Values values);

SourceFactsList source_facts_of_run(Store *store, Pool *pool, int64_t run);

/*
 * A source's digest names the content of its files, and which of the executions in them it is.
 * Run ids are made of these texts, so their form must never change.
 */
typedef struct {
    Digest content;
    const char *execution; /* the part of a claimed folder, if any, and a number from 0 */
} SourceDigest;

const char *source_digest_text(Pool *pool, SourceDigest digest);

/* The result points into `text`. Text of another form gives an empty content. */
SourceDigest source_digest_parse(const char *text);

/*
 * Whether two sources are one execution, read at two times: they came from one path and have one
 * start, and the shorter is incomplete. Records of a whole job need only one job id and one start.
 */
bool sources_are_versions(const SourceFacts *a, const SourceFacts *b);

/* Of two versions of a source, whether `a` holds more than `b`. */
bool source_is_fuller(const SourceFacts *a, const SourceFacts *b);

/* A source of a stored run that is another version of this one, or NULL. */
const SourceFacts *source_other_version(Store *store, Pool *pool, const SourceFacts *source);

#endif
