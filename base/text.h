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
 * Appends untrusted bytes as UTF-8 that is safe in XML and on a terminal. Each invalid byte becomes
 * U+FFFD. So does each control character except tab and newline, including those that change the
 * text direction.
 */
void text_add_clean(Text *text, Span bytes);

static inline Span text_span(const Text *text)
{
    return (Span){text->data, text->length};
}

/* Formats the bytes in lower-case hexadecimal, with two digits for each. */
const char *hexadecimal_of(Pool *pool, Span bytes);

/* The number of characters in valid UTF-8. */
size_t utf8_length(const char *string);

/* Returns the first `count` characters of a valid UTF-8 string, or all of a shorter one. */
Span utf8_head(const char *string, size_t count);

#endif
