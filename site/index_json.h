/* A site's index.json (docs/site.md). */
#ifndef SITE_INDEX_JSON_H
#define SITE_INDEX_JSON_H

#include <stdio.h>

#include "analysis/history/run_index.h"

/* Writes the index. The caller checks the FILE for write errors. */
void index_json_write(RunIndex rows, FILE *file);

#endif
