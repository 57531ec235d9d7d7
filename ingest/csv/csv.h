/*
 * Tables as tools and spreadsheets write them. Cells may be parted by semicolons, commas, tabs or
 * bars, be quoted or padded, and follow a title. Empty rows, rules and repeated headings are
 * skipped. A row of units below the heading is a part of it.
 *
 * Columns are found by heading. Headings compare by their letters, digits, % and # alone, in any
 * case, so "time_s" is "Time (s)". NAMES below is one or more headings joined by |, the best first,
 * and WANTED is one or more NAMES joined by &: "function|name & time %".
 *
 * The first failure sticks and ends the rows, so a reader checks `failed` once, after its loop.
 */
#ifndef INGEST_CSV_CSV_H
#define INGEST_CSV_CSV_H

#include "base/intern.h"
#include "base/number.h"
#include "base/stream.h"
#include "base/text.h"

enum { CSV_LINE_COUNT_LIMIT = 2000000 };

/* The cells of one line. Start it as (CsvRow){text_new(pool)}; it is made to be reused. */
typedef struct {
    Text text;
    LIST(Span) cells; /* unquoted and trimmed; each is followed by a NUL */
} CsvRow;

/* As span_split(), but a separator in quotes parts nothing. The field keeps its quotes. */
bool csv_take_field(Span *line, char separator, Span *field);

/* For text without a heading. False if the line ends inside quotes. */
bool csv_split(CsvRow *row, Span line, char separator);

/* Whether the start of a file holds a heading with the WANTED columns. */
bool csv_has(Span head, const char *wanted);

typedef struct {
    Strings headings;   /* as written */
    CsvRow row;         /* lasts until the next row is read */
    size_t line;        /* where that row began */
    size_t unit_column; /* headed "Unit"; or NOT_FOUND */
    bool is_ragged;     /* set this to allow more cells than there are headings */
    bool is_cut; /* the row lacks both cells and a line ending, so the file broke off in it */
    bool keeps_headings; /* set this to get a repeat of the heading as a row */
    bool failed;

    Stream *stream;
    const char *name;
    Error *error;
    char separator, decimal_mark; /* the mark is 0 if the first rows do not show it */
    bool points_may_group;        /* so that, without a mark, "12.345" is ambiguous */
    bool has_units;               /* in a row below the heading */
    Interner keys;
    LIST(size_t) columns; /* by key */
    Text record, heading;
} Csv;

/* Reads up to the heading that has the WANTED columns. The stream stays the caller's to close. */
bool csv_open(Csv *csv, Pool *pool, Stream *stream, const char *name, const char *wanted,
              Error *error);

/* For a caller that parts the lines into `row` itself: a table with no heading yet, and its lines.
 */
void csv_begin(Csv *csv, Pool *pool, Stream *stream, const char *name, Error *error);
bool csv_line(Csv *csv, Span *line);

/* The place of a column, or NOT_FOUND, whose cells are all empty. */
size_t csv_column(const Csv *csv, const char *names);

/* Lets a column be found by one more heading, unless that is another's. */
void csv_alias(Csv *csv, size_t column, const char *name);

/* A later column that has the same heading, and so cannot be found; or NOT_FOUND. */
size_t csv_namesake(const Csv *csv, size_t column);

/* Moves to the next row. False at the end, or after a failure. */
bool csv_next(Csv *csv);

/* For a file of several tables: makes the row the heading. False if it lacks the WANTED columns. */
bool csv_take_heading(Csv *csv, const char *wanted);

/* A cell of the row; NULL if it is empty or says so, as "NA" does. */
const char *csv_text(const Csv *csv, size_t column);

/*
 * MISSING for such a cell, or past AMOUNT_LIMIT. A decimal comma, grouped digits and a closing %
 * are understood. Anything else is a failure that names the line and the column.
 */
double csv_number(Csv *csv, size_t column);

/* Fails with "NAME:LINE: column N (HEADING): " and the message. Returns false. */
bool csv_fail(Csv *csv, size_t column, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
