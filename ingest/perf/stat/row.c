#include "ingest/perf/stat/row.h"

#include <ctype.h>

double row_decimal(Span text)
{
    char copy[64];
    text = span_trim(text);
    if (!leading_digits(text) || text.length > sizeof copy)
        return MISSING;
    for (size_t i = 0; i < text.length; i++)
        copy[i] = (char)(text.at[i] == ',' ? '.' : text.at[i]);
    return parse_number((Span){copy, text.length});
}

/* The bytes of a mark that some locale puts between digits; 0 if the text starts with none. */
static size_t mark_length(Span text)
{
    static const char *const marks[] = {",",      ".",      "'",      "\u2019",
                                        "\u202F", "\u00A0", "\u2009", "\xA0"};
    if (span_starts(text, " "))
        return leading_digits(span_after(text, 1)) == 3;
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (span_starts(text, marks[i]))
            return strlen(marks[i]);
    return 0;
}

/*
 * The last group of a whole number has three digits (four in some of
 * Asia), and perf prints two or six decimals, so the last mark tells which of the two it is.
 */
double row_take_count(Span *text)
{
    char digits[64];
    size_t length = 0;
    Span rest = *text;
    for (size_t run; (run = leading_digits(rest)) && length + run + 1 < sizeof digits;) {
        memcpy(digits + length, rest.at, run);
        length += run;
        rest = span_after(rest, run);
        if (!mark_length(rest) || (rest.at[0] == ' ' && run > 3)) {
            if (rest.length && !isspace((unsigned char)rest.at[0]))
                break;
            *text = rest;
            return parse_number((Span){digits, length});
        }
        bool may_be_decimal = rest.at[0] == '.' || rest.at[0] == ',';
        rest = span_after(rest, mark_length(rest));
        size_t next = leading_digits(rest);
        if (may_be_decimal && next != 3 && next != 4 && !span_starts(span_after(rest, next), ",") &&
            !span_starts(span_after(rest, next), "."))
            digits[length++] = '.';
    }
    return MISSING;
}

const char *row_state(Span text)
{
    if (span_starts(text, "<not counted>"))
        return "not counted";
    return span_starts(text, "<not supported>") ? "not supported" : NULL;
}

/* perf prints nine decimals. A spreadsheet drops the zeros at their end. */
bool row_is_time(Span text)
{
    size_t whole = leading_digits(text);
    return whole && whole + 1 < text.length && text.at[whole] == '.' &&
           is_digits(span_after(text, whole + 1));
}

bool row_is_unit(Span word)
{
    static const char *const units[] = {"msec",  "ns",    "us",     "ms",    "Joules", "MiB", "MB",
                                        "Bytes", "bytes", "mWatts", "Watts", "'C",     "C",   "rpm",
                                        "V",     "A",     "W",      "J",     "M",      "MHz"};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (span_is(word, units[i]))
            return true;
    return false;
}

bool row_is_single_scope(Span text)
{
    if (span_starts(text, "CPU") && is_digits(span_after(text, 3)))
        return true;
    const char *dash = text.length ? memrchr(text.at, '-', text.length) : NULL;
    return dash && dash > text.at && is_digits(span_between(dash + 1, span_end(text)));
}

/* S0, N1, S0-D0-C3, S0-D0-L3-ID1 and the like. */
bool row_is_group_scope(Span text)
{
    if (!span_starts(text, "S") && !span_starts(text, "N"))
        return false;
    for (Span part; span_split(&text, '-', &part);) {
        size_t letters = 0;
        while (letters < part.length && isupper((unsigned char)part.at[letters]))
            letters++;
        if (!letters || !is_digits(span_after(part, letters)))
            return false;
    }
    return true;
}

bool row_is_cpu_scope(Span text)
{
    return row_is_group_scope(text) ||
           is_digits(span_after(text, span_starts(text, "CPU") ? 3 : 0));
}

StatForm row_parse(Span line, StatRow *row)
{
    StatForm form = row_from_json(line, row)   ? FORM_JSON
                    : row_from_csv(line, row)  ? FORM_CSV
                    : row_from_text(line, row) ? FORM_TEXT
                                               : FORM_NONE;
    row->pmu = span_find(line, "cpu_core")   ? "cpu_core"
               : span_find(line, "cpu_atom") ? "cpu_atom"
                                             : NULL;
    return form;
}

StatForm row_proves_form(Span line)
{
    StatRow row;
    StatForm form = row_parse(line, &row);
    bool is_proof = form != FORM_NONE && row.event.length && row.is_typical &&
                    (form != FORM_TEXT || (known(row.time) && !span_ends(row.event, ":")));
    return is_proof ? form : FORM_NONE;
}

bool row_seems_damaged(Span line)
{
    size_t fields = 0;
    line = span_trim(line);
    for (Span rest = line; rest.length; rest = span_after(rest, 1))
        fields += rest.length > 1 && strchr(",;\t", rest.at[0]) && !strchr(",;\t ", rest.at[1]);
    return span_find(line, "\"counter-value\"") || (fields >= 4 && !span_starts(line, "#"));
}
