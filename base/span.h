/* A view of bytes that someone else owns. It need not end in a NUL, and may hold one. */
#ifndef BASE_SPAN_H
#define BASE_SPAN_H

#include <stdbool.h>
#include <string.h>

#include "base/pool.h"

typedef struct {
    const char *at;
    size_t length;
} Span;

static inline Span span_of(const char *string)
{
    return (Span){string, strlen(string)};
}

static inline Span span_between(const char *start, const char *end)
{
    return (Span){start, (size_t)(end - start)};
}

static inline const char *span_end(Span span)
{
    return span.length ? span.at + span.length : span.at; /* NULL + 0 is undefined in C */
}

/* Returns the span without its first `count` bytes. It must have at least that many. */
static inline Span span_after(Span span, size_t count)
{
    return (Span){span_end((Span){span.at, count}), span.length - count};
}

static inline bool span_starts(Span span, const char *prefix)
{
    size_t length = strlen(prefix);
    return span.length >= length && memcmp(span.at, prefix, length) == 0;
}

static inline bool span_is(Span span, const char *string)
{
    return span.length == strlen(string) && span_starts(span, string);
}

static inline bool span_equals(Span a, Span b)
{
    return a.length == b.length && (!a.length || memcmp(a.at, b.at, a.length) == 0);
}

static inline bool span_ends(Span span, const char *suffix)
{
    size_t length = strlen(suffix);
    return span.length >= length && memcmp(span_end(span) - length, suffix, length) == 0;
}

/* Returns the first occurrence of `needle`, or NULL. */
const char *span_find(Span span, const char *needle);

static inline bool is_ascii_space(char c)
{
    return c <= ' ' && (c == ' ' || (c >= '\t' && c <= '\r'));
}

/* Returns the span without ASCII white space at either end. */
static inline Span span_trim(Span span)
{
    while (span.length && is_ascii_space(span.at[0]))
        span = span_after(span, 1);
    while (span.length && is_ascii_space(span.at[span.length - 1]))
        span.length--;
    return span;
}

/*
 * Moves the next field from `rest` to `field`, and skips its separator. Returns false if no field
 * is left.
 */
bool span_split(Span *rest, char separator, Span *field);

/* A NUL-terminated copy. */
char *span_copy(Pool *pool, Span span);

/* Whether two strings are equal. NULL equals only NULL. */
static inline bool same(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* Whether the string matches one of the shell patterns in "a*|b?|c", in any letter case. */
bool matches_any(const char *string, const char *patterns);

/* Like matches_any(), but case-sensitive. */
bool matches_with_case(const char *string, const char *patterns);

#endif
