/*
 * Migrations and the analysis rely on what readers guarantee: a row points at rows that exist,
 * trees have no cycles, and ids are small. A source from a page has to prove these things.
 */
#ifndef STORE_EMBED_VALIDATE_H
#define STORE_EMBED_VALIDATE_H

#include "store/runs.h"

/* Says what is wrong with the source, or gives NULL. The store may have any format. */
const char *validate_source(Store *store, Pool *pool, int64_t id);

#endif
