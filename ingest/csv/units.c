#include "ingest/csv/units.h"

#include <ctype.h>
#include <strings.h>

#define UNITS "s|ms|us|ns|%"
#define OTHER_WORDS "-|#|x|count|calls|samples|cycles|text|name|id|unit|units|unit:|units:"

typedef struct {
    const char *symbol, *spellings;
    double size;
} Unit;

static const Unit time_units[] = {
    {"s", "s|sec|secs|second|seconds", 1},
    {"ms", "ms|msec|msecs|milliseconds", 1e-3},
    {"us", "us|usec|usecs|microseconds|\u00B5s|\u03BCs|\u00B5sec|\u03BCsec", 1e-6},
    {"ns", "ns|nsec|nsecs|nanoseconds", 1e-9},
    {NULL},
};

static const Unit size_units[] = {
    {"B", "B|bytes", 1},    {"KB", "KB", 1e3},      {"MB", "MB", 1e6},      {"GB", "GB", 1e9},
    {"KiB", "KiB", 0x1p10}, {"MiB", "MiB", 0x1p20}, {"GiB", "GiB", 0x1p30}, {NULL},
};

static const Unit *find_unit(const Unit *units, Span word)
{
    for (const Unit *unit = units; unit->symbol && word.length; unit++)
        for (Span rest = span_of(unit->spellings), name; span_split(&rest, '|', &name);)
            if (name.length == word.length && strncasecmp(name.at, word.at, word.length) == 0)
                return unit;
    return NULL;
}

double unit_seconds(Span unit)
{
    const Unit *found = find_unit(time_units, unit);
    return found ? found->size : MISSING;
}

double unit_bytes(Span unit)
{
    const Unit *found = find_unit(size_units, unit);
    return found ? found->size : MISSING;
}

/*
 * Bytes outside ASCII count as letters, so that a unit with a damaged micro sign is not read as
 * "s".
 */
static bool is_letter(char c)
{
    return isalpha((unsigned char)c) || (unsigned char)c >= 0x80 || c == '?';
}

double cut_time_unit(Span *text)
{
    Span rest = *text;
    while (rest.length && is_letter(rest.at[rest.length - 1]) && !span_ends(rest, "\u00A0") &&
           !span_ends(rest, "\uFF08"))
        rest.length--;
    double seconds = unit_seconds(span_between(span_end(rest), span_end(*text)));
    if (!rest.length || !known(seconds))
        return MISSING;
    rest.length -= span_ends(rest, "\u00A0") ? strlen("\u00A0") : 0;
    *text = span_trim(rest);
    return seconds;
}

Span bracketed_unit(const char *heading)
{
    static const char *const brackets[][2] = {{"(", ")"}, {"[", "]"}, {"\uFF08", "\uFF09"}};
    for (size_t i = 0; i < COUNT_OF(brackets); i++) {
        const char *open = strstr(heading, brackets[i][0]);
        const char *close = open ? strstr(open, brackets[i][1]) : NULL;
        if (close)
            return span_trim(span_between(open + strlen(brackets[i][0]), close));
    }
    return (Span){0};
}

void csv_refuse_unit(Csv *csv, size_t column, const char *choices)
{
    const char *heading = csv->headings.items[column];
    Span unit = bracketed_unit(heading).at ? bracketed_unit(heading) : span_of(heading);
    bool is_garbled = false;
    for (size_t i = 0; i < unit.length; i++)
        is_garbled |= (unsigned char)unit.at[i] >= 0x80 || unit.at[i] == '?';
    csv_fail(csv, column, "the unit \"%.*s\" is not understood. Give the column in %s%s.",
             (int)unit.length, unit.at, choices,
             is_garbled ? "; a micro sign needs the file saved as CSV UTF-8" : "");
}

static const char *unit_in(Pool *pool, Span cell)
{
    if (cell.length >= 2 && strchr("([", cell.at[0]) && strchr(")]", span_end(cell)[-1]))
        cell = span_trim((Span){cell.at + 1, cell.length - 2});
    const Unit *unit = find_unit(time_units, cell);
    const char *word = unit ? unit->symbol : span_copy(pool, cell);
    return matches_any(word, "percent") ? "%" : word;
}

static bool has_unit(Span heading)
{
    return strpbrk(heading.at, "([%") ||
           matches_any(heading.at, "*_[sp]|*_[mun]s|*seconds|*percent");
}

static bool has_this_unit(Pool *pool, Span heading, const char *unit)
{
    if (same(unit, "%"))
        return matches_any(heading.at, "*%*|*_p|*percent");
    return matches_any(heading.at, pool_printf(pool, "*[[(_]%s|*[[(]%s[])]*", unit, unit)) ||
           unit_seconds(bracketed_unit(heading.at)) == unit_seconds(span_of(unit)) ||
           (same(unit, "s") && matches_any(heading.at, "seconds|*[ _]seconds"));
}

/* Whether each word is either a unit that agrees with its heading, or a filler such as "-". */
static bool are_units(Pool *pool, const CsvRow *headings, Strings words)
{
    bool has_any = false;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (!word[0] || matches_any(word, OTHER_WORDS))
            continue;
        if (i >= headings->cells.count || !matches_any(word, UNITS))
            return false;
        Span heading = headings->cells.items[i];
        if (has_unit(heading) && !has_this_unit(pool, heading, word))
            return false;
        has_any = true;
    }
    return has_any;
}

bool csv_add_units(CsvRow *headings, Span line, char separator)
{
    Pool *pool = headings->text.pool;
    for (size_t i = 0; i < line.length; i++)
        if (isdigit((unsigned char)line.at[i]))
            return false;
    CsvRow row = {text_new(pool)};
    Strings words = {0};
    if (!csv_split(&row, line, separator))
        return false;
    EACH (cell, row.cells)
        PUSH(pool, words, unit_in(pool, *cell));
    if (!are_units(pool, headings, words))
        return false;
    for (size_t i = 0; i < words.count && i < headings->cells.count; i++) {
        Span *heading = &headings->cells.items[i];
        if (matches_any(words.items[i], UNITS) && !has_unit(*heading))
            *heading = span_of(pool_printf(pool, "%s (%s)", heading->at, words.items[i]));
    }
    return true;
}
