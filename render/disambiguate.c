#include "render/disambiguate.h"

#include <ctype.h>

#include "base/intern.h"
#include "base/text.h"

/*
 * Counts how many of the names with the same shown form contain each word. The empty word counts
 * all those names.
 */
typedef struct {
    Interner keys;
    LIST(size_t) counts; /* indexed by the numbers of `keys` */

    /* The last name that was counted for each key, from 1, so that no name counts twice. */
    LIST(size_t) latest;
} Tally;

static bool is_letter(char c)
{
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c >= 0x80;
}

/* Returns the first word at or after `at`, or an empty span at the end of the text. */
static Span word_from(const char *at)
{
    while (*at && !is_letter(*at))
        at++;
    const char *end = at;
    while (is_letter(*end))
        end++;
    return span_between(at, end);
}

static size_t key_of(Tally *tally, const char *shown, Span word)
{
    const uint64_t key[] = {hash_bytes(span_of(shown)), hash_bytes(word)};
    size_t number = intern(&tally->keys, KEY(key));
    if (number == tally->counts.count) {
        PUSH(tally->keys.pool, tally->counts, 0);
        PUSH(tally->keys.pool, tally->latest, 0);
    }
    return number;
}

static void count_word(Tally *tally, size_t name, const char *shown, Span word)
{
    size_t key = key_of(tally, shown, word);
    tally->counts.items[key] += tally->latest.items[key] != name + 1;
    tally->latest.items[key] = name + 1;
}

static size_t count_of(Tally *tally, const char *shown, Span word)
{
    size_t key = key_of(tally, shown, word);
    return tally->counts.items[key];
}

/*
 * Returns the word of the name, or with `is_number` the number, that the fewest of its look-alikes
 * contain too. It is empty if they all contain every one.
 */
static Span rarest_word(Tally *tally, const char *full, const char *shown, bool is_number)
{
    Span rarest = span_of("");
    for (Span word = word_from(full); word.length; word = word_from(span_end(word)))
        if ((bool)isdigit((unsigned char)word.at[0]) == is_number &&
            count_of(tally, shown, word) < count_of(tally, shown, rarest))
            rarest = word;
    return rarest;
}

/* A word says more than a number, so a number is added only if other names have the word too. */
static const char *tell(Pool *pool, Tally *tally, const char *full, const char *shown)
{
    Span word = rarest_word(tally, full, shown, false);
    Span number = rarest_word(tally, full, shown, true);
    Text text = text_new(pool);
    text_add_span(&text, word);
    if (number.length && count_of(tally, shown, word) > 1)
        text_join(&text, ", ", span_copy(pool, number));
    return text.length ? text.data : NULL;
}

const char **distinguishing_words(Pool *pool, const char *const *full, const char *const *shown,
                                  size_t count)
{
    Tally tally = {{pool}};
    for (size_t i = 0; i < count; i++) {
        count_word(&tally, i, shown[i], span_of(""));
        for (Span word = word_from(full[i]); word.length; word = word_from(span_end(word)))
            count_word(&tally, i, shown[i], word);
    }
    const char **words = NEW_ARRAY(pool, const char *, count + 1);
    for (size_t i = 0; i < count; i++)
        words[i] = tell(pool, &tally, full[i], shown[i]);
    return words;
}
