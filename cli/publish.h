/* Brings a site's folder up to date with some runs, writing only what has changed. */
#ifndef CLI_PUBLISH_H
#define CLI_PUBLISH_H

#include "cli/command.h"
#include "site/output_dir.h"

typedef struct {
    const char *id;
    const char *stamp; /* changes whenever anything does that its page is made from */
} ListedRun;

typedef LIST(ListedRun) ListedRuns;

typedef struct {
    const Request *request;
    OutputDir *output;
    Store *store;
    ListedRuns runs;  /* oldest first */
    const char *look; /* a stamp for the program, its templates and its options */
} Publication;

/* A stamp for that text. */
const char *stamp_of(Pool *pool, const char *text);

/* A run that leaves the store meanwhile is left out. */
bool publish(const Publication *publication, Error *error);

#endif
