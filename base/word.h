/* Splits a line of text into words or cells, one at a time. The results point into the line. */
#ifndef BASE_WORD_H
#define BASE_WORD_H

#include "base/span.h"

static inline bool is_gap(char c)
{
    return c == ' ' || c == '\t';
}

/*
 * Removes the next word from `rest` and returns it. Spaces and tabs separate words. The result is
 * empty if no word is left.
 */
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

/* Removes the last word from `rest` and returns it. */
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

/* Removes the next cell and its separator from `rest`, and returns the cell, trimmed. */
static inline Span take_cell(Span *rest, const char *separator)
{
    Span text = span_trim(*rest);
    const char *end = span_find(text, separator);
    *rest = span_between(end ? end + strlen(separator) : span_end(text), span_end(text));
    return span_trim(span_between(text.at, end ? end : span_end(text)));
}

/* Removes `suffix` from the end of `text`, and returns whether it was there. */
static inline bool take_suffix(Span *text, const char *suffix)
{
    bool is_there = span_ends(*text, suffix);
    text->length -= is_there ? strlen(suffix) : 0;
    return is_there;
}

#endif
