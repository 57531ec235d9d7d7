/* Parses the counts, addresses and dates in perf's text. */
#ifndef INGEST_PERF_WORDS_H
#define INGEST_PERF_WORDS_H

#include <time.h>

#include "base/number.h"
#include "base/word.h"

/* Returns the span without its last `count` bytes. It must have at least that many. */
static inline Span span_before(Span span, size_t count)
{
    return (Span){span.at, span.length - count};
}

/*
 * Parses a count. perf counts in 64 bits, and any other number gives MISSING, so that no sum of
 * counts can overflow.
 */
static inline double parse_count(Span word)
{
    double count = parse_number(word);
    return count >= 0 && count <= 0x1p64 ? count : MISSING;
}

/*
 * Parses a date such as "Fri Dec 25 17:22:01 2026" to Unix time, or returns MISSING. perf writes
 * local time without a zone, so it is read as UTC.
 */
static inline double parse_perf_date(const char *text)
{
    struct tm parts = {0};
    return strptime(text, "%a %b %d %H:%M:%S %Y", &parts) ? (double)timegm(&parts) : MISSING;
}

static inline bool is_hexadecimal(Span word)
{
    for (size_t i = 0; i < word.length; i++)
        if ((word.at[i] < '0' || word.at[i] > '9') && (word.at[i] < 'a' || word.at[i] > 'f'))
            return false;
    return word.length > 0 && word.length <= 16;
}

#endif
