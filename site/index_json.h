/* A site's index.json (docs/site.md). The next build reads it back, to leave its runs unread. */
#ifndef SITE_INDEX_JSON_H
#define SITE_INDEX_JSON_H

#include <stdio.h>

#include "analysis/history/run_index.h"

/* Errors of writing stay in the FILE. */
void index_json_write(RunIndex rows, FILE *file);

/* The entries that have an id and a stamp; none if the file is missing or damaged. */
RunIndex index_json_read(Pool *pool, const char *path);

#endif
