#include "ingest/csv/decimal.h"

/* The length of the sign between groups of digits that `text` starts with; 0 if there is none. */
static size_t group_sign(Span text, char mark)
{
    const char *const signs[] = {mark == '.' ? "," : ".", " ", "'", "\u00A0", "\u202F", "\u2019"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (span_starts(text, signs[i]))
            return strlen(signs[i]);
    return 0;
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
