#include "base/command_text.h"

#include <ctype.h>

Span name_at(const char *at)
{
    Span name = {at, 0};
    while (isalnum((unsigned char)at[name.length]) || is_among(at[name.length], "_-."))
        name.length++;
    return name;
}

Span quote_at(const char *at)
{
    static const char *const spellings[] = {"'\\''", "'\"'\"'", "\\\"", "'", "\""};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (strncmp(at, spellings[i], strlen(spellings[i])) == 0)
            return (Span){at, strlen(spellings[i])};
    return (Span){at, 0};
}

/* The length of a character, with the backslash that escapes it. */
static size_t character_length(const char *at)
{
    return at[0] == '\\' && at[1] ? 2 : 1;
}

static Span quotation_after(Span opening)
{
    const char *end = span_end(opening);
    for (Span quote; *end && !span_equals(quote = quote_at(end), opening);)
        end += quote.length > 2 && opening.length == 1 && opening.at[0] == '\''
                   ? quote.length
                   : character_length(end);
    return span_between(span_end(opening), end);
}

Span value_at(const char *at)
{
    if (quote_at(at).length)
        return quotation_after(quote_at(at));
    Span value = {at, 0};
    while (at[value.length] && !is_among(at[value.length], BLANKS))
        value.length += character_length(at + value.length);
    while (value.length && is_among(at[value.length - 1], QUOTES))
        value.length -= span_ends(value, "'\\''") ? 4 : span_ends(value, "\\\"") ? 2 : 1;
    return value;
}
