#include "ingest/csv/decimal.h"

/*
 * Returns the length of the digit group separator, of any locale, at the start of the text, or 0.
 */
static size_t any_group_sign(Span text)
{
    static const char *const signs[] = {",",      ".",      "'",      "\u2019",
                                        "\u00A0", "\u202F", "\u2009", "\xA0"};
    if (span_starts(text, " "))
        return leading_digits(span_after(text, 1)) == 3;
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (span_starts(text, signs[i]))
            return strlen(signs[i]);
    return 0;
}

static size_t group_sign(Span text, char mark)
{
    return text.length && text.at[0] != mark ? any_group_sign(text) : 0;
}

static Span without_percent(Span text)
{
    if (!span_ends(text, "%"))
        return text;
    text.length--;
    if (span_ends(text, "\u00A0"))
        text.length -= strlen("\u00A0");
    return span_trim(text);
}

static double parse_with(Span text, char mark)
{
    char plain[64];
    if (!text.length || text.length > sizeof plain)
        return MISSING;
    size_t sign = text.at[0] == '-' || text.at[0] == '+';
    size_t first = leading_digits(span_after(text, sign)), length = sign + first;
    bool may_group = first >= 1 && first <= 3 && text.at[sign] != '0';
    memcpy(plain, text.at, length);
    text = span_after(text, length);
    for (size_t skip; may_group && (skip = group_sign(text, mark)); length += 3) {
        if (leading_digits(span_after(text, skip)) != 3)
            return MISSING;
        memcpy(plain + length, text.at + skip, 3);
        text = span_after(text, skip + 3);
    }
    for (size_t i = 0; i < text.length; i++) {
        if (text.at[i] == '.' && mark != '.')
            return MISSING;
        plain[length++] = (char)(text.at[i] == mark ? '.' : text.at[i]);
    }
    return parse_number((Span){plain, length});
}

char decimal_mark_of(Span text)
{
    if (!text.length || (!memchr(text.at, '.', text.length) && !memchr(text.at, ',', text.length)))
        return '\0';
    text = without_percent(text);
    bool by_point = known(parse_with(text, '.')), by_comma = known(parse_with(text, ','));
    if (by_point == by_comma)
        return '\0';
    return by_point ? '.' : ',';
}

bool decimal_is_ambiguous(Span text)
{
    if (!span_find(text, ".") && !span_find(text, ","))
        return false;
    text = without_percent(text);
    double by_point = parse_with(text, '.'), by_comma = parse_with(text, ',');
    return known(by_point) && known(by_comma) && by_point != by_comma;
}

double decimal_parse(Span text, char mark)
{
    text = without_percent(text);
    double plain = parse_number(text);
    if (known(plain) && mark != ',')
        return plain;
    double by_point = known_or(plain, parse_with(text, '.')), by_comma = parse_with(text, ',');
    if (!mark && known(by_point) && known(by_comma) && by_point != by_comma)
        return MISSING;
    return mark == ',' ? known_or(by_comma, by_point) : known_or(by_point, by_comma);
}

double decimal_parse_ungrouped(Span text)
{
    char copy[64];
    text = span_trim(text);
    if (!leading_digits(text) || text.length > sizeof copy)
        return MISSING;
    for (size_t i = 0; i < text.length; i++)
        copy[i] = (char)(text.at[i] == ',' ? '.' : text.at[i]);
    return parse_number((Span){copy, text.length});
}

double decimal_take_count(Span *text)
{
    char digits[64];
    size_t length = 0;
    Span rest = *text;
    for (size_t run; (run = leading_digits(rest)) && length + run + 1 < sizeof digits;) {
        memcpy(digits + length, rest.at, run);
        length += run;
        rest = span_after(rest, run);
        if (!any_group_sign(rest) || (rest.at[0] == ' ' && run > 3)) {
            if (rest.length && !is_ascii_space(rest.at[0]))
                break;
            *text = rest;
            return parse_number((Span){digits, length});
        }
        bool may_be_decimal = rest.at[0] == '.' || rest.at[0] == ',';
        rest = span_after(rest, any_group_sign(rest));
        size_t next = leading_digits(rest);
        if (may_be_decimal && next != 3 && next != 4 && !span_starts(span_after(rest, next), ",") &&
            !span_starts(span_after(rest, next), "."))
            digits[length++] = '.';
    }
    return MISSING;
}
