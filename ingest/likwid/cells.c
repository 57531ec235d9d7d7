#include "ingest/likwid/cells.h"

#include <strings.h>

static char separator_of(Span line)
{
    for (size_t i = 0; i < line.length; i++)
        if (line.at[i] == ',' || line.at[i] == ';' || line.at[i] == '\t')
            return line.at[i];
    return ',';
}

static Span unquoted(Span cell)
{
    bool is_quoted = cell.length > 1 && span_starts(cell, "\"") && span_ends(cell, "\"");
    return is_quoted ? span_between(cell.at + 1, span_end(cell) - 1) : cell;
}

void likwid_cells(Pool *pool, Cells *cells, Span line)
{
    line = span_trim(line);
    char separator = separator_of(line);
    if (span_starts(line, "|")) {
        separator = '|';
        line = span_after(line, 1);
    }
    cells->count = 0;
    for (Span cell; span_split(&line, separator, &cell);)
        PUSH(pool, *cells, unquoted(span_trim(cell)));
    while (cells->count && !LAST(*cells).length)
        cells->count--;
}

bool likwid_cell_is(const Cells *cells, size_t place, const char *text)
{
    return place < cells->count && cells->items[place].length == strlen(text) &&
           strncasecmp(cells->items[place].at, text, strlen(text)) == 0;
}
