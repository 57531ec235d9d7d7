/*
 * Migrations and the analysis rely on what readers guarantee: references point at rows that exist,
 * trees have no cycles, and ids are small. A source from a page is untrusted, so this module checks
 * those guarantees.
 */
#ifndef STORE_EMBED_VALIDATE_H
#define STORE_EMBED_VALIDATE_H

#include "store/runs.h"

/* Returns what is wrong with the source, or NULL if it is valid. The store may have any format. */
const char *validate_source(Store *store, Pool *pool, int64_t id);

#endif
