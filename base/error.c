#include "base/error.h"

#include <stdio.h>

bool fail(Error *error, const char *format, ...)
{
    Error next; /* apart from `error`, whose old message may be among the arguments */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next.message, sizeof next.message, format, arguments);
    va_end(arguments);
    *error = next;
    return false;
}
