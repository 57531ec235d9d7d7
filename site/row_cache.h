/*
 * Encodes a run's row of the index as one line of text. The manifest keeps it with the run's page,
 * so that a later build can make the index without reading that run again.
 */
#ifndef SITE_ROW_CACHE_H
#define SITE_ROW_CACHE_H

#include "analysis/history/run_index.h"

const char *row_cache_encode(Pool *pool, const IndexRow *row);

/* Decodes a row. Returns NULL if the text is NULL or damaged. */
IndexRow *row_cache_decode(Pool *pool, const char *text);

#endif
