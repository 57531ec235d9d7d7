/*
 * Numbers that may be missing, and their plain text. A missing number is a NaN, so whatever is
 * computed from one is missing too, and every comparison with one is false.
 * hpcbrief never sets a locale, so the decimal mark is always a point.
 */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include <math.h>
#include <stdint.h>

#include "base/span.h"

#define MISSING ((double)NAN)

static inline bool known(double number)
{
    return isfinite(number);
}

static inline double known_or(double number, double fallback)
{
    return known(number) ? number : fallback;
}

/* The quotient; missing when there is nothing to divide by. */
static inline double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : MISSING;
}

/* The sum of those that are known; missing when neither is. */
static inline double add_known(double a, double b)
{
    return known(a) ? a + known_or(b, 0) : b;
}

/* The decimal number that is all of `text` but for blanks around it; else MISSING. */
double parse_number(Span text);

/* Nothing that is measured comes near this, and sums and products of less cannot overflow. */
#define AMOUNT_LIMIT 1e30

/* A time, size or count. Tools write a negative or absurd one for an overflow or for "unknown". */
static inline double parse_amount(Span text)
{
    double number = parse_number(text);
    return number >= 0 && number <= AMOUNT_LIMIT ? number : MISSING;
}

/* Parses a whole number. False, leaving `*number` alone, if it is none or is too large. */
bool parse_integer(Span text, int64_t *number);

/* The same for at most 16 hexadecimal digits in lower case, without "0x". */
bool parse_hexadecimal(Span text, uint64_t *number);

/* How many decimal digits the text starts with; and whether it is one or more, and nothing else. */
static inline size_t leading_digits(Span text)
{
    size_t count = 0;
    while (count < text.length && text.at[count] >= '0' && text.at[count] <= '9')
        count++;
    return count;
}

static inline bool is_digits(Span text)
{
    return text.length && leading_digits(text) == text.length;
}

typedef struct {
    char text[32];
} Digits;

/* Digits that read back as exactly this number, without the noise of "%.17g" where possible. */
Digits exact_digits(double number);

/* Rounded to 0 to 6 decimals, without trailing zeros. */
Digits rounded_digits(double number, int decimals);

#endif
