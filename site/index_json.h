/* A site's index.json (docs/site.md). */
#ifndef SITE_INDEX_JSON_H
#define SITE_INDEX_JSON_H

#include <stdio.h>

#include "analysis/history/run_index.h"

/* Errors of writing stay in the FILE. */
void index_json_write(RunIndex rows, FILE *file);

#endif
