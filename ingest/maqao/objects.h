/* How the code was compiled, and where it is in the sources. */
#ifndef INGEST_MAQAO_OBJECTS_H
#define INGEST_MAQAO_OBJECTS_H

#include "ingest/maqao/tables.h"

/*
 * Reduces a list of "file:first-last" ranges, which includes inlined code, to one range: the
 * longest stretch of nearby lines, preferably outside headers. Returns NULL if `source` is NULL.
 */
const char *main_location(Pool *pool, const char *source);

/* Completes the objects from the settings and the loops, and stores them with their compilers. */
void objects_write(Profile *profile);

/* Returns the id of the object that a function was compiled in, or 0 if that is not known. */
int64_t object_of(Profile *profile, const Code *function);

#endif
