/*
 * Finds the words, names and quoted values in the text of a command line.
 *
 * The text may come from a log that dropped its quotes, or hold a command inside a command, so
 * this is no shell parser. Every span points into the text, which ends in a NUL.
 */
#ifndef BASE_COMMAND_TEXT_H
#define BASE_COMMAND_TEXT_H

#include "base/span.h"

#define BLANKS " \t\r\n"
#define QUOTES "\"'"

static inline bool is_among(char byte, const char *set)
{
    return byte && strchr(set, byte);
}

static inline const char *after_blanks(const char *at)
{
    return at + strspn(at, BLANKS);
}

/* Everything up to the next blank. */
static inline Span word_at(const char *at)
{
    return (Span){at, strcspn(at, BLANKS)};
}

/* The word that follows the one which holds this place; empty at the end of the text. */
static inline Span word_after(const char *at)
{
    return word_at(after_blanks(span_end(word_at(at))));
}

/* A run of letters, digits and "_-.": the name of an option, variable or program, or a token. */
Span name_at(const char *at);

/* The quotation mark at this place, or else empty. Inside a quotation it is spelt '\'' or \". */
Span quote_at(const char *at);

/* The inside of a quotation, or else a word without the quote that closes an outer quotation. */
Span value_at(const char *at);

#endif
