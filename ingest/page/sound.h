/*
 * The analysis relies on what readers guarantee: that a row points at rows which exist, that trees
 * have no loops, that ids are small. A source from a page must prove it.
 */
#ifndef INGEST_PAGE_SOUND_H
#define INGEST_PAGE_SOUND_H

#include "store/write/writer.h"

/* What is wrong with the writer's source, in its pool; NULL if nothing is. */
const char *unsoundness(Writer *writer);

#endif
