/* A growable string in a pool. `data` always ends in a NUL, and moves as the text grows. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/span.h"

typedef struct {
    Pool *pool;
    char *data;
    size_t length, capacity;
} Text;

Text text_new(Pool *pool);
void text_clear(Text *text);

void text_add(Text *text, const char *string);
void text_add_span(Text *text, Span span);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds `separator` unless the text is empty, and then the string. */
void text_join(Text *text, const char *separator, const char *string);

/*
 * Adds bytes from outside as UTF-8 that is safe in XML and on a terminal: each invalid byte, and
 * each control character (those of text direction too) but tab and newline, becomes U+FFFD.
 */
void text_add_clean(Text *text, Span bytes);

static inline Span text_span(const Text *text)
{
    return (Span){text->data, text->length};
}

/* Two digits in lower case for each byte. */
const char *hexadecimal_of(Pool *pool, Span bytes);

/* The number of characters in valid UTF-8. */
size_t utf8_length(const char *string);

/* The first `count` characters of valid UTF-8, or all of it. */
Span utf8_head(const char *string, size_t count);

#endif
