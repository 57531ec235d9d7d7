#include "ingest/csv/units.h"

#include <ctype.h>

#define UNITS "s|ms|us|\u00B5s|\u03BCs|ns|%"
#define OTHER_WORDS "-|#|x|count|calls|samples|cycles|text|name|id|unit|units|unit:|units:"

static const char *unit_in(Pool *pool, Span cell)
{
    if (cell.length >= 2 && strchr("([", cell.at[0]) && strchr(")]", span_end(cell)[-1]))
        cell = span_trim((Span){cell.at + 1, cell.length - 2});
    static const char *const spellings[][2] = {
        {"sec|secs|seconds", "s"},
        {"msec|milliseconds", "ms"},
        {"usec|microseconds", "us"},
        {"nsec|nanoseconds", "ns"},
        {"percent", "%"},
    };
    const char *word = span_copy(pool, cell);
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (matches_any(word, spellings[i][0]))
            return spellings[i][1];
    return word;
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
           (same(unit, "s") && matches_any(heading.at, "*seconds*|*(sec)"));
}

/* Whether each word is a unit that its heading allows, or says that there is none. */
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
