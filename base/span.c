#include "base/span.h"

#include <fnmatch.h>
#include <stdio.h>

static bool is_blank(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

const char *span_find(Span span, const char *needle)
{
    return span.length ? memmem(span.at, span.length, needle, strlen(needle)) : NULL;
}

Span span_trim(Span span)
{
    while (span.length && is_blank(span.at[0]))
        span = span_after(span, 1);
    while (span.length && is_blank(span.at[span.length - 1]))
        span.length--;
    return span;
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
    char *copy = pool_alloc(pool, span.length + 1, 1);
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
