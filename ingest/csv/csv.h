/*
 * Reads tables as tools and spreadsheets write them. Cells may be separated by semicolons, commas,
 * tabs or bars, and may be quoted or padded. A title may precede the heading. Empty rows, ruled
 * lines and repeated headings are skipped. A row of units below the heading counts as part of it.
 *
 * Columns are found by heading. Only letters, digits, % and # count in a heading, and case is
 * ignored, so "time_s" matches "Time (s)". A parameter `names` is one or more headings joined by |,
 * in order of preference. A parameter `wanted` is one or more such lists joined by &, all of which
 * must be present: "function|name & time %".
 *
 * The first failure is remembered and ends the rows, so a reader checks `failed` once, after its
 * loop.
 */
#ifndef INGEST_CSV_CSV_H
#define INGEST_CSV_CSV_H

#include "base/intern.h"
#include "base/number.h"
#include "base/stream.h"
#include "base/text.h"

enum { CSV_LINE_COUNT_LIMIT = 2000000 };

/* The cells of one line. Initialise it as (CsvRow){text_new(pool)}, and reuse it for each line. */
typedef struct {
    Text text;
    LIST(Span) cells; /* unquoted and trimmed; each is followed by a NUL */
} CsvRow;

/* Like span_split(), but ignores separators inside quotes. The field keeps its quotes. */
bool csv_take_field(Span *line, char separator, Span *field);

/* Splits one line into `row`, without needing a heading. Returns false if a quote is not closed. */
bool csv_split(CsvRow *row, Span line, char separator);

/* Whether the start of a file has a heading with the wanted columns. */
bool csv_has(Span head, const char *wanted);

typedef struct {
    Strings headings;   /* as written */
    CsvRow row;         /* valid until the next row is read */
    size_t line;        /* the line on which that row began */
    size_t unit_column; /* the column with the heading "Unit", or NOT_FOUND */
    bool is_ragged;     /* set this to allow more cells than there are headings */
    /* The row has too few cells and no line ending, so the file was truncated in it. */
    bool is_cut;
    bool keeps_headings; /* set this to get a repeat of the heading as a row */
    bool failed;

    Stream *stream;
    const char *name;
    Error *error;
    char separator, decimal_mark; /* the mark is 0 if the first rows do not show it */
    bool points_may_group;        /* without a known mark, "12.345" is then ambiguous */
    bool has_units;               /* there is a row of units below the heading */
    Interner keys;
    LIST(size_t) columns; /* indexed by the number in `keys` */
    Text record, heading;
} Csv;

/* Reads up to and including the heading with the wanted columns. The caller closes the stream. */
bool csv_open(Csv *csv, Pool *pool, Stream *stream, const char *name, const char *wanted,
              Error *error);

/*
 * These are for a caller that splits lines into `row` itself. csv_begin() starts a table that has
 * no heading yet, and csv_line() reads its next line.
 */
void csv_begin(Csv *csv, Pool *pool, Stream *stream, const char *name, Error *error);
bool csv_line(Csv *csv, Span *line);

/* Returns the index of a column, or NOT_FOUND. NOT_FOUND can be used as a column of empty cells. */
size_t csv_column(const Csv *csv, const char *names);

/* Adds another heading by which a column is found, unless that heading is already in use. */
void csv_alias(Csv *csv, size_t column, const char *name);

/* Returns a later column that has the same heading and so cannot be found, or NOT_FOUND. */
size_t csv_duplicate_column(const Csv *csv, size_t column);

/* Moves to the next row. Returns false at the end, or after a failure. */
bool csv_next(Csv *csv);

/*
 * For a file of several tables: makes the current row the heading. Returns false if it lacks the
 * wanted columns.
 */
bool csv_take_heading(Csv *csv, const char *wanted);

/* Returns a cell of the current row, or NULL if it is empty or a placeholder such as "NA". */
const char *csv_text(const Csv *csv, size_t column);

/*
 * Returns a cell as a number, or MISSING if csv_text() gives NULL or the number exceeds
 * AMOUNT_LIMIT. A decimal comma, grouped digits and a trailing % are accepted. Any other text is a
 * failure that names the line and the column.
 */
double csv_number(Csv *csv, size_t column);

/* Fails with "NAME:LINE: column N (HEADING): " and the message. Returns false. */
bool csv_fail(Csv *csv, size_t column, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
