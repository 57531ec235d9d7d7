/* A place in the source, as the column function.location spells it. */
#ifndef STORE_WRITE_SOURCE_LOCATION_H
#define STORE_WRITE_SOURCE_LOCATION_H

#include "base/number.h"

/* "FILE:FIRST-LAST", as far as the lines are known. */
static inline const char *source_location(Pool *pool, const char *file, double first, double last)
{
    if (!(first > 0))
        return file;
    return last > first ? pool_printf(pool, "%s:%.0f-%.0f", file, first, last)
                        : pool_printf(pool, "%s:%.0f", file, first);
}

#endif
