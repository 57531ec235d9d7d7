/* Formats a source location for the column function.location. */
#ifndef STORE_WRITE_SOURCE_LOCATION_H
#define STORE_WRITE_SOURCE_LOCATION_H

#include "base/number.h"

/* Returns "FILE:FIRST-LAST", or "FILE:FIRST" or "FILE" if the lines are not known. */
static inline const char *source_location(Pool *pool, const char *file, double first, double last)
{
    if (!(first > 0))
        return file;
    return last > first ? pool_printf(pool, "%s:%.0f-%.0f", file, first, last)
                        : pool_printf(pool, "%s:%.0f", file, first);
}

#endif
