#include "base/span.h"

#include <ctype.h>
#include <fnmatch.h>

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

/* Most patterns fail at their first character, which is far cheaper to test than fnmatch(). */
static bool starts_otherwise(const char *string, Span pattern)
{
    return pattern.length && !strchr("*?[\\", pattern.at[0]) &&
           tolower((unsigned char)pattern.at[0]) != tolower((unsigned char)string[0]);
}

static bool matches(const char *string, const char *patterns, int flags)
{
    for (Span rest = span_of(patterns), next; span_split(&rest, '|', &next);) {
        char pattern[128];
        if (starts_otherwise(string, next) || next.length >= sizeof pattern)
            continue;
        memcpy(pattern, next.at, next.length);
        pattern[next.length] = '\0';
        if (fnmatch(pattern, string, flags) == 0)
            return true;
    }
    return false;
}

bool matches_any(const char *string, const char *patterns)
{
    return matches(string, patterns, FNM_CASEFOLD);
}

bool matches_with_case(const char *string, const char *patterns)
{
    return matches(string, patterns, 0);
}
