#include "base/word_shape.h"

#include <ctype.h>
#include <stdio.h>

enum { MATCHED_SIZE = 128 };

bool word_matches(Span word, const char *patterns)
{
    char text[MATCHED_SIZE];
    snprintf(text, sizeof text, "%.*s",
             word.length < MATCHED_SIZE ? (int)word.length : MATCHED_SIZE, word.at);
    return matches_any(text, patterns);
}

size_t count_of(Span word, int (*is_wanted)(int))
{
    size_t count = 0;
    for (size_t at = 0; at < word.length; at++)
        count += is_wanted((unsigned char)word.at[at]) != 0;
    return count;
}

static int class_of(char byte)
{
    return isdigit((unsigned char)byte) ? 0 : isupper((unsigned char)byte) ? 1 : 2;
}

/*
 * In random text, the character class (upper case, lower case or digit) changes at about six
 * positions in ten. In names it changes less often, and a checksum has only one letter case.
 */
bool is_random(Span word)
{
    size_t changes = 0;
    for (size_t at = 1; at < word.length; at++)
        changes += class_of(word.at[at]) != class_of(word.at[at - 1]);
    return count_of(word, isupper) && count_of(word, islower) && count_of(word, isdigit) &&
           20 * changes >= 9 * word.length;
}
