/* How the code was compiled, and where it is in the sources. */
#ifndef INGEST_MAQAO_OBJECTS_H
#define INGEST_MAQAO_OBJECTS_H

#include "ingest/maqao/tables.h"

/*
 * One "file:first-last" for a list of them, which names inlined code too: the longest stretch of
 * nearby lines, outside headers if there is one. NULL for NULL.
 */
const char *main_location(Pool *pool, const char *source);

/* Completes the objects from the settings and the loops, and stores them with their compilers. */
void objects_write(Profile *profile);

/* The id of the object that a function was compiled in; 0 if that is not known. */
int64_t object_of(Profile *profile, const Code *function);

#endif
