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

/* Returns the quotient, or MISSING unless `whole` is positive. */
static inline double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : MISSING;
}

/* Adds two numbers, ignoring one that is missing. The sum is missing only if both are. */
static inline double add_known(double a, double b)
{
    return known(a) ? a + known_or(b, 0) : b;
}

/* Parses a decimal number, which may have white space around it. Any other text gives MISSING. */
double parse_number(Span text);

/*
 * No real measurement comes near this limit, and the sums and products that a report forms from
 * smaller numbers cannot overflow.
 */
#define AMOUNT_LIMIT 1e30

/*
 * Parses a time, size or count. A negative or absurdly large number gives MISSING, because tools
 * write such numbers after an overflow or to mean "unknown".
 */
static inline double parse_amount(Span text)
{
    double number = parse_number(text);
    return number >= 0 && number <= AMOUNT_LIMIT ? number : MISSING;
}

/*
 * Parses an integer. Returns false and leaves `*number` unchanged if the text is not an integer or
 * is too large.
 */
bool parse_integer(Span text, int64_t *number);

/* Like parse_integer(), for up to 16 lower-case hexadecimal digits without "0x". */
bool parse_hexadecimal(Span text, uint64_t *number);

/* Returns the number of decimal digits at the start of the text. */
static inline size_t leading_digits(Span text)
{
    size_t count = 0;
    while (count < text.length && text.at[count] >= '0' && text.at[count] <= '9')
        count++;
    return count;
}

/* Whether the text consists of one or more decimal digits. */
static inline bool is_digits(Span text)
{
    return text.length && leading_digits(text) == text.length;
}

typedef struct {
    char text[32];
} Digits;

/* Formats a number so that it parses back exactly, with fewer than 17 digits where possible. */
Digits exact_digits(double number);

/* Formats a number rounded to `decimals` places (0 to 6), without trailing zeros. */
Digits rounded_digits(double number, int decimals);

#endif
