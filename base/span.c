#include "base/span.h"

#include <fnmatch.h>
#include <stdio.h>

const char *span_find(Span span, const char *needle)
{
    return span.length ? memmem(span.at, span.length, needle, strlen(needle)) : NULL;
}

bool span_split(Span *rest, char separator, Span *field)
{
    if (!rest->at)
        return false;
    const char *end = memchr(rest->at, separator, rest->length);
    *field = end ? span_between(rest->at, end) : *rest;
    *rest = end ? span_after(*rest, field->length + 1) : (Span){0};
    return true;
}

char *span_copy(Pool *pool, Span span)
{
    char *copy = pool_resize(pool, NULL, span.length + 1, 1);
    copy[span.length] = '\0';
    return span.length ? memcpy(copy, span.at, span.length) : copy;
}

bool matches_any(const char *string, const char *patterns)
{
    for (Span rest = span_of(patterns), next; span_split(&rest, '|', &next);) {
        char pattern[128];
        snprintf(pattern, sizeof pattern, "%.*s", (int)next.length, next.at);
        if (fnmatch(pattern, string, FNM_CASEFOLD) == 0)
            return true;
    }
    return false;
}
