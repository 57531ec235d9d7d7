#include "base/number.h"

#include <stdio.h>
#include <stdlib.h>

/* A double exactly holds every integer of 15 digits, and every power of ten up to 1e22. */
enum { EXACT_DIGITS = 15, EXACT_POWER = 22 };

static const double powers_of_ten[EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

static inline bool take(Span *text, char wanted)
{
    if (!text->length || text->at[0] != wanted)
        return false;
    *text = span_after(*text, 1);
    return true;
}

/* Consumes a sign if there is one, and returns whether it was a minus. */
static inline bool take_sign(Span *text)
{
    return !take(text, '+') && take(text, '-');
}

/*
 * Consumes the leading digits, appends them to `*value`, and returns how many there were. The value
 * wraps around after 19 digits.
 */
static inline size_t take_digits(Span *text, uint64_t *value)
{
    size_t count = 0;
    for (; count < text->length && text->at[count] >= '0' && text->at[count] <= '9'; count++)
        *value = *value * 10 + (uint64_t)(text->at[count] - '0');
    *text = span_after(*text, count);
    return count;
}

static double parse_slowly(Span text)
{
    char copy[400];
    if (text.length >= sizeof copy)
        return MISSING;
    memcpy(copy, text.at, text.length);
    copy[text.length] = '\0';
    return known_or(strtod(copy, NULL), MISSING);
}

/*
 * When the digits and the power of ten are both exact doubles, one multiplication or division gives
 * the same result as strtod(), and is much faster. Other numbers go to strtod().
 */
double parse_number(Span text)
{
    Span rest = text = span_trim(text);
    uint64_t digits = 0, exponent = 0;
    bool negative = take_sign(&rest), small = false;
    size_t whole = take_digits(&rest, &digits), exponent_length = 0;
    size_t decimals = take(&rest, '.') ? take_digits(&rest, &digits) : 0;
    if (take(&rest, 'e') || take(&rest, 'E')) {
        small = take_sign(&rest);
        exponent_length = take_digits(&rest, &exponent);
        if (!exponent_length)
            return MISSING;
    }
    if (rest.length || whole + decimals == 0)
        return MISSING;
    if (whole + decimals > EXACT_DIGITS || exponent_length > 3)
        return parse_slowly(text);
    int power = (small ? -(int)exponent : (int)exponent) - (int)decimals;
    if (abs(power) > EXACT_POWER)
        return parse_slowly(text);
    double scale = powers_of_ten[abs(power)];
    double size = power < 0 ? (double)digits / scale : (double)digits * scale;
    return negative ? 0 - size : size;
}

bool parse_integer(Span text, int64_t *number)
{
    text = span_trim(text);
    uint64_t size = 0;
    bool negative = take_sign(&text);
    size_t count = take_digits(&text, &size);
    if (text.length || count == 0 || count > 19 || size > INT64_MAX)
        return false;
    *number = negative ? -(int64_t)size : (int64_t)size;
    return true;
}

Digits exact_digits(double number)
{
    Digits digits;
    if (number == floor(number) && fabs(number) < 1e19) {
        snprintf(digits.text, sizeof digits.text, "%s%llu", number < 0 ? "-" : "",
                 (unsigned long long)fabs(number));
        return digits;
    }
    for (int precision = EXACT_DIGITS; precision <= 17; precision++) {
        snprintf(digits.text, sizeof digits.text, "%.*g", precision, number);
        if (strtod(digits.text, NULL) == number)
            break;
    }
    return digits;
}

/* Writes units / 10^decimals. A page has so many coordinates that printf() would be felt. */
static Digits fixed_point_digits(int64_t units, int decimals)
{
    char text[sizeof(Digits)], *const end = text + sizeof text, *at = end;
    int64_t rest = llabs(units);
    for (int place = 0; rest || place <= decimals; place++, rest /= 10) {
        if (place == decimals && at < end)
            *--at = '.';
        if (rest % 10 || at < end || place >= decimals)
            *--at = (char)('0' + rest % 10);
    }
    if (units < 0)
        *--at = '-';
    Digits digits = {0};
    memcpy(digits.text, at, (size_t)(end - at));
    return digits;
}

Digits rounded_digits(double number, int decimals)
{
    double scale = powers_of_ten[decimals], units = round(number * scale);
    if (fabs(units) < powers_of_ten[EXACT_DIGITS])
        return fixed_point_digits((int64_t)units, decimals);
    Digits digits;
    snprintf(digits.text, sizeof digits.text, "%.*g", EXACT_DIGITS, units / scale);
    return digits;
}

bool parse_hexadecimal(Span text, uint64_t *number)
{
    uint64_t value = 0;
    if (!text.length || text.length > 2 * sizeof value)
        return false;
    for (const char *at = text.at; at < span_end(text); at++) {
        if ((*at < '0' || *at > '9') && (*at < 'a' || *at > 'f'))
            return false;
        value = value * 16 + (uint64_t)(*at <= '9' ? *at - '0' : *at - 'a' + 10);
    }
    *number = value;
    return true;
}
