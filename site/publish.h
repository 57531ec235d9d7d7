/* Brings a site's folder up to date with some runs, writing only what has changed. */
#ifndef SITE_PUBLISH_H
#define SITE_PUBLISH_H

#include "site/output_dir.h"
#include "site/site.h"
#include "store/runs.h"

typedef struct {
    const char *id;
    const char *stamp; /* changes whenever any input of its page changes */
    bool is_only_accounting;
} ListedRun;

typedef LIST(ListedRun) ListedRuns;

/* What to publish, and how. The caller keeps ownership of all of it. */
typedef struct {
    OutputDir *output;
    Store *store;
    ListedRuns runs;              /* oldest first */
    const char *look;             /* a stamp for the program, its templates and its options */
    const char *templates;        /* a centre's folder, or NULL */
    const ReportOptions *options; /* for the index's title and note */
    ScalingKind scaling;
    size_t jobs; /* the number of threads, as for pipeline_run() */
} Publication;

/* Returns a stamp, which is a one-word digest of the text. */
const char *stamp_of(Pool *pool, const char *text);

/* Updates the site. A run that is removed from the store in the meantime is left out. */
bool publish(const Publication *publication, Error *error);

#endif
