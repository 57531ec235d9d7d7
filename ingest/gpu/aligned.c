#include "ingest/gpu/aligned.h"

#include <ctype.h>

#include "ingest/csv/decimal.h"

static bool is_rule(Span line)
{
    for (size_t i = 0; i < line.length; i++)
        if (line.at[i] != '-' && !is_ascii_space(line.at[i]))
            return false;
    return span_find(line, "--  --") != NULL;
}

static void find_gaps(Aligned *aligned, Span rule)
{
    aligned->gaps.count = 0;
    for (size_t i = 1; i < rule.length; i++)
        if (rule.at[i - 1] == '-' && span_starts(span_after(rule, i), "  -"))
            PUSH(aligned->previous.pool, aligned->gaps, i);
}

static void add_cell(CsvRow *row, char *start, const char *end)
{
    Span cell = span_trim(span_between(start, end));
    start[span_end(cell) - start] = '\0';
    PUSH(row->text.pool, row->cells, cell);
}

/* Splits a line at the gaps. Returns false if it has text in a gap, and so is not a row. */
static bool split(const Aligned *aligned, Span line, CsvRow *row)
{
    text_clear(&row->text);
    text_add_span(&row->text, line);
    row->cells.count = 0;
    char *start = row->text.data, *end = start + line.length;
    size_t characters = 0;
    for (char *at = start; at < end && row->cells.count < aligned->gaps.count; at++) {
        bool continues_character = (*at & 0xC0) == 0x80;
        if (continues_character || characters++ != aligned->gaps.items[row->cells.count])
            continue;
        if (*at != ' ')
            return false;
        add_cell(row, start, at);
        start = at + 1;
    }
    add_cell(row, start, end);
    while (row->cells.count && !LAST(row->cells).length)
        row->cells.count--;
    return row->cells.count > 0;
}

/* Returns whether the line yields a row. A ruled line yields the heading above it. */
static bool take_line(Aligned *aligned, Span line, CsvRow *row)
{
    if (is_rule(line)) {
        find_gaps(aligned, line);
        if (split(aligned, text_span(&aligned->previous), row) &&
            row->cells.count > aligned->gaps.count)
            return true;
        aligned->gaps.count = 0;
    }
    text_clear(&aligned->previous);
    text_add_span(&aligned->previous, line);
    if (!span_trim(line).length)
        aligned->gaps.count = 0;
    return aligned->gaps.count && split(aligned, line, row);
}

Span aligned_headings(Pool *pool, Span head)
{
    Aligned aligned = {text_new(pool)};
    CsvRow row = {text_new(pool)};
    Text headings = text_new(pool);
    for (Span line; span_split(&head, '\n', &line);)
        if (take_line(&aligned, line, &row) && is_rule(line))
            EACH (cell, row.cells)
                text_printf(&headings, "%s%c", cell->at, cell == &LAST(row.cells) ? '\n' : '\t');
    return text_span(&headings);
}

bool aligned_next(Aligned *aligned, Csv *csv)
{
    for (Span line; csv_line(csv, &line);) {
        bool is_row = take_line(aligned, line, &csv->row);
        if (!is_row && aligned->gaps.count && isdigit((unsigned char)span_trim(line).at[0]))
            return csv_fail(csv, NOT_FOUND,
                            "this row is out of line with its heading. Export the table again.");
        if (!is_row)
            continue;
        EACH (cell, csv->row.cells) /* the numbers are in the user's locale */
            if (!csv->decimal_mark)
                csv->decimal_mark = decimal_mark_of(*cell);
        return true;
    }
    return false;
}
