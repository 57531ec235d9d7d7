/*
 * Why something failed, in words for the user: the file and line, what was wrong, and what to do.
 * A function that takes an Error returns false or NULL when it has set one.
 */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdbool.h>

#include "base/pool.h"

typedef struct {
    char message[2048]; /* empty until something fails */
} Error;

/* Sets the message and returns false, so that a caller can `return fail(...)`. */
bool fail(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

static inline bool failed(const Error *error)
{
    return error->message[0] != '\0';
}

#endif
