/* A site's index.json (docs/site.md). The next build reads it back, to leave its runs unread. */
#ifndef RENDER_SITE_INDEX_JSON_H
#define RENDER_SITE_INDEX_JSON_H

#include <stdio.h>

#include "analysis/roster.h"

/* Errors of writing stay in the FILE. */
void index_json_write(Roster roster, FILE *file);

/* The entries that have an id and a stamp; none if the file is missing or damaged. */
Roster index_json_read(Pool *pool, const char *path);

#endif
