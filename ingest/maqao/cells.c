#include "ingest/maqao/cells.h"

#include <ctype.h>
#include <strings.h>

#include "ingest/csv/units.h"

/* Removes the suffix, in any letter case, unless it is the whole text. */
static bool cut_suffix(Span *text, const char *suffix)
{
    size_t length = strlen(suffix);
    if (text->length <= length || strncasecmp(span_end(*text) - length, suffix, length) != 0)
        return false;
    *text = span_trim((Span){text->at, text->length - length});
    return true;
}

static void cut_any(Span *text, const char *first, const char *second, const char *third)
{
    if (!cut_suffix(text, first) && !cut_suffix(text, second))
        cut_suffix(text, third);
}

HeadingUnit heading_unit(const char *heading)
{
    Span name = span_of(heading);
    cut_any(&name, ")", "]", "\uFF09");
    bool is_percent =
        cut_suffix(&name, "%") || cut_suffix(&name, "\uFF05") || cut_suffix(&name, "percent");
    double seconds = is_percent ? MISSING : cut_time_unit(&name);
    if (!is_percent && !known(seconds))
        return (HeadingUnit){span_of(heading), false, MISSING};
    cut_any(&name, "(", "[", "\uFF08");
    cut_suffix(&name, "_");
    return (HeadingUnit){name, is_percent, seconds};
}

void alias_time_headings(Csv *csv)
{
    for (size_t column = 0; column < csv->headings.count; column++) {
        HeadingUnit unit = heading_unit(csv->headings.items[column]);
        if (known(unit.seconds))
            csv_alias(csv, column,
                      pool_printf(csv->keys.pool, "%.*s (s)", (int)unit.name.length, unit.name.at));
    }
}

double table_amount(Csv *csv, size_t column)
{
    if (csv_text(csv, column) && !cut_suffix(&csv->row.cells.items[column], "x"))
        cut_suffix(&csv->row.cells.items[column], "\u00D7");
    double number = csv_number(csv, column);
    if (number < 0)
        csv_fail(csv, column, "%s is negative. Correct it, or leave the cell empty.",
                 csv_text(csv, column));
    return number;
}

double table_percent(Csv *csv, size_t column)
{
    double number = table_amount(csv, column);
    if (number > 100.5)
        csv_fail(csv, column, "%s is more than 100 %%. Give a share of the whole, from 0 to 100.",
                 csv_text(csv, column));
    return number;
}

static void cut_from(Span *cell, const char *sign)
{
    const char *end = span_find(*cell, sign);
    if (end && end > cell->at)
        *cell = span_trim(span_between(cell->at, end));
}

/*
 * Returns the size in seconds of the unit of a heading without brackets, such as "time_ms",
 * "TimeMs:" or plain "Time".
 */
static double suffix_seconds(const char *heading)
{
    Span name = span_of(heading);
    while (name.length && strchr(":.*", name.at[name.length - 1]))
        name.length--;
    double seconds = cut_time_unit(&name);
    if (known(seconds))
        return seconds;
    for (size_t i = 0; i < name.length; i++)
        if (name.at[i] == '?' || ((unsigned char)name.at[i] >= 0x80 && !strstr(heading, "\u00A0")))
            return MISSING;
    return name.length > 2 ? known_or(unit_seconds(span_after(name, name.length - 2)), 1) : 1;
}

/*
 * Returns the size in seconds of a column's unit. If the heading names none, the row's cell under
 * "Unit" decides.
 */
static double column_seconds(Csv *csv, size_t column)
{
    const char *heading = csv->headings.items[column];
    Span bracketed = bracketed_unit(heading);
    double seconds = bracketed.at ? unit_seconds(bracketed) : suffix_seconds(heading);
    if (!known(seconds))
        csv_refuse_unit(csv, column, TIME_UNITS);
    const char *unit = bracketed.at || seconds != 1 ? NULL : csv_text(csv, csv->unit_column);
    if (unit && !known(unit_seconds(span_of(unit))))
        csv_fail(csv, csv->unit_column,
                 "the unit \"%.60s\" is not understood. Write " TIME_UNITS ".", unit);
    return unit ? unit_seconds(span_of(unit)) : seconds;
}

double table_seconds(Csv *csv, size_t column)
{
    if (!csv_text(csv, column))
        return MISSING;
    Span *cell = &csv->row.cells.items[column];
    if (span_ends(*cell, "]"))
        cut_from(cell, "[");
    if (span_ends(*cell, "%"))
        csv_fail(csv, column, "%.60s is a share and not a time. Head its column \"Coverage (%%)\".",
                 cell->at);
    double unit = cut_time_unit(cell);
    if (!known(unit))
        unit = column_seconds(csv, column);
    return unit * table_amount(csv, column);
}

double table_first_number(Csv *csv, size_t column)
{
    if (!csv_text(csv, column))
        return MISSING;
    Span *cell = &csv->row.cells.items[column];
    if (cell->length > strlen("Loop") && isalpha((unsigned char)cell->at[0]) &&
        matches_any(cell->at, "Loop *|Rank *"))
        *cell = span_trim(span_after(*cell, strlen("Loop")));
    cut_from(cell, " - ");
    return table_amount(csv, column);
}
