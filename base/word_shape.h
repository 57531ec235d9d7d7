/* Describes how a word is spelt, for the modules that recognise secrets. */
#ifndef BASE_WORD_SHAPE_H
#define BASE_WORD_SHAPE_H

#include "base/span.h"

/*
 * Like matches_any(). Only the first 127 bytes of a word are matched, which is enough for patterns
 * that either describe a prefix or are short.
 */
bool word_matches(Span word, const char *patterns);

/* Counts the bytes for which a function such as isdigit() is true. */
size_t count_of(Span word, int (*is_wanted)(int));

/* Whether capitals, small letters and digits alternate as often as they do in random text. */
bool is_random(Span word);

#endif
