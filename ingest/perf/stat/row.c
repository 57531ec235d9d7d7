#include "ingest/perf/stat/row.h"

#include <ctype.h>

#include "base/word.h"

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

bool row_take_group_title(StatRow *row, Span text)
{
    Span name = take_word(&text), pmu = span_trim(text);
    if (!name.length || !isupper((unsigned char)name.at[0]) ||
        (pmu.length && !(span_starts(pmu, "(") && span_ends(pmu, ")"))))
        return false;
    row->is_group_title = true;
    row->group_pmu = pmu.length ? (Span){pmu.at + 1, pmu.length - 2} : pmu;
    return true;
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
    return row_from_json(line, row)   ? FORM_JSON
           : row_from_csv(line, row)  ? FORM_CSV
           : row_from_text(line, row) ? FORM_TEXT
                                      : FORM_NONE;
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
