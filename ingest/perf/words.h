/* The blank-separated words that perf's text is made of. */
#ifndef INGEST_PERF_WORDS_H
#define INGEST_PERF_WORDS_H

#include "base/number.h"

static inline bool is_gap(char c)
{
    return c == ' ' || c == '\t';
}

/* Takes the next word off `rest`. It is empty at the end. */
static inline Span take_word(Span *rest)
{
    const char *start = rest->at, *end = span_end(*rest);
    while (start < end && is_gap(*start))
        start++;
    const char *stop = start;
    while (stop < end && !is_gap(*stop))
        stop++;
    *rest = span_between(stop, end);
    return span_between(start, stop);
}

/* Takes the last word off `rest`. */
static inline Span take_last_word(Span *rest)
{
    const char *stop = span_end(*rest);
    while (stop > rest->at && is_gap(stop[-1]))
        stop--;
    const char *start = stop;
    while (start > rest->at && !is_gap(start[-1]))
        start--;
    *rest = span_between(rest->at, start);
    return span_between(start, stop);
}

/* Without its last `count` bytes, which must be there. */
static inline Span span_before(Span span, size_t count)
{
    return (Span){span.at, span.length - count};
}

/* perf counts in 64 bits. Anything else is MISSING, so that no sum of counts can overflow. */
static inline double parse_count(Span word)
{
    double count = parse_number(word);
    return count >= 0 && count <= 0x1p64 ? count : MISSING;
}

static inline bool is_hexadecimal(Span word)
{
    for (size_t i = 0; i < word.length; i++)
        if ((word.at[i] < '0' || word.at[i] > '9') && (word.at[i] < 'a' || word.at[i] > 'f'))
            return false;
    return word.length > 0 && word.length <= 16;
}

#endif
