#include "base/text.h"

#include <libxml/chvalid.h>
#include <libxml/xmlstring.h>
#include <stdio.h>

enum { FIRST_CAPACITY = 64 };

Text text_new(Pool *pool)
{
    return (Text){pool, pool_alloc(pool, FIRST_CAPACITY, 1), 0, FIRST_CAPACITY};
}

void text_clear(Text *text)
{
    text->length = 0;
    text->data[0] = '\0';
}

static void reserve(Text *text, size_t more)
{
    if (text->length + more < text->capacity)
        return;
    text->capacity = 2 * (text->length + more);
    text->data = pool_resize(text->pool, text->data, text->capacity, 1);
}

void text_add_span(Text *text, Span span)
{
    if (!span.length)
        return;
    reserve(text, span.length);
    memcpy(text->data + text->length, span.at, span.length);
    text->length += span.length;
    text->data[text->length] = '\0';
}

void text_add(Text *text, const char *string)
{
    text_add_span(text, span_of(string));
}

void text_join(Text *text, const char *separator, const char *string)
{
    if (text->length)
        text_add(text, separator);
    text_add(text, string);
}

void text_printf(Text *text, const char *format, ...)
{
    for (;;) {
        size_t room = text->capacity - text->length;
        va_list arguments;
        va_start(arguments, format);
        int printed = vsnprintf(text->data + text->length, room, format, arguments);
        va_end(arguments);
        size_t length = printed > 0 ? (size_t)printed : 0;
        if (length < room) {
            text->length += length;
            return;
        }
        reserve(text, length);
    }
}

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* Returns the length in bytes of the first character, or 0 if it is invalid or a control. */
static size_t printable_length(Span bytes)
{
    char first = bytes.at[0];
    if ((first >= ' ' && first <= '~') || first == '\t' || first == '\n')
        return 1;
    int length = bytes.length < 4 ? (int)bytes.length : 4;
    int code = xmlGetUTF8Char((const xmlChar *)bytes.at, &length);
    /* Older libxml2 also decodes overlong forms and stray continuation bytes. */
    int shortest = code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    bool valid = length == shortest && !continues_character(first);
    bool turns_text = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return valid && code >= 0xA0 && !turns_text && xmlIsCharQ(code) ? (size_t)length : 0;
}

void text_add_clean(Text *text, Span bytes)
{
    size_t good = 0;
    while (good < bytes.length) {
        size_t length = printable_length(span_after(bytes, good));
        good += length;
        if (length)
            continue;
        text_add_span(text, (Span){bytes.at, good});
        text_add(text, "\uFFFD");
        bytes = span_after(bytes, good + 1);
        good = 0;
    }
    text_add_span(text, bytes);
}

size_t utf8_length(const char *string)
{
    size_t count = 0;
    for (; *string; string++)
        count += !continues_character(*string);
    return count;
}

Span utf8_head(const char *string, size_t count)
{
    const char *end = string;
    while (*end && (continues_character(*end) || count-- > 0))
        end++;
    return span_between(string, end);
}

const char *hexadecimal_of(Pool *pool, Span bytes)
{
    Text digits = text_new(pool);
    for (size_t i = 0; i < bytes.length; i++)
        text_printf(&digits, "%02x", (unsigned char)bytes.at[i]);
    return digits.data;
}
