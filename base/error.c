#include "base/error.h"

#include <stdio.h>

bool fail(Error *error, const char *format, ...)
{
    /* The message is built in a copy, because the old one may be among the arguments. */
    Error next;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next.message, sizeof next.message, format, arguments);
    va_end(arguments);
    *error = next;
    return false;
}
