#include "ingest/csv/csv.h"

#include <ctype.h>
#include <strings.h>

#include "ingest/csv/decimal.h"
#include "ingest/csv/units.h"

enum {
    TITLE_LINES = 50, /* the most lines that may precede a heading */
    WRAPPED_LINES = 30,
    KEY_SIZE = 128,
    MARKS_TO_SEE = 16, /* the numbers needed to decide a file's decimal mark */
};

static const char separators[] = ";\t,|";

/* The quote that closes the one at the start of the text, or NULL. Two quotes stand for one. */
static const char *closing_quote(Span text)
{
    for (size_t i = 1; i < text.length; i++)
        if (text.at[i] == '"' && (++i == text.length || text.at[i] != '"'))
            return text.at + i - 1;
    return NULL;
}

bool csv_take_field(Span *line, char separator, Span *field)
{
    if (!line->at)
        return false;
    const char *start = line->at, *end = span_end(*line);
    while (separator != ' ' && start < end && *start == ' ')
        start++;
    const char *quote =
        start < end && *start == '"' ? closing_quote(span_between(start, end)) : NULL;
    /* Most fields are so short that calling memchr() would take longer than this loop. */
    const char *at = quote ? quote : start;
    while (at < end && *at != separator)
        at++;
    *field = span_between(start, at);
    *line = at < end ? span_between(at + 1, end) : (Span){0};
    return true;
}

/* Unquotes a field in place, and returns its new end, or NULL if the quote is never closed. */
static char *unquote(char *start, Span field)
{
    const char *close = closing_quote(field);
    if (!close)
        return NULL;
    for (const char *at = field.at + 1; at < span_end(field); at++) {
        at += at < close && *at == '"';
        if (at != close)
            *start++ = *at;
    }
    return start;
}

bool csv_split(CsvRow *row, Span line, char separator)
{
    text_clear(&row->text);
    text_add_span(&row->text, line);
    row->cells.count = 0;
    for (Span rest = text_span(&row->text), field; csv_take_field(&rest, separator, &field);) {
        char *start = row->text.data + (field.at - row->text.data);
        const char *end = span_starts(field, "\"") ? unquote(start, field) : span_end(field);
        if (!end)
            return false;
        Span cell = span_trim(span_between(start, end));
        start[span_end(cell) - start] = '\0';
        PUSH(row->text.pool, row->cells, cell);
    }
    return true;
}

/* Reduces a heading to the key by which headings are compared. */
static Span key_of(Span heading, char room[KEY_SIZE])
{
    size_t length = 0;
    for (size_t i = 0; i < heading.length && length < KEY_SIZE; i++) {
        unsigned char c = (unsigned char)heading.at[i];
        Span rest = span_after(heading, i);
        if (c >= 0x80 && (span_starts(rest, "\u00B5") || span_starts(rest, "\u03BC")))
            c = 'u'; /* otherwise microseconds would be read as seconds */
        if (c >= 0x80 && span_starts(rest, "\uFF05"))
            c = '%';
        if (isalnum(c) || c == '%' || c == '#')
            room[length++] = (char)tolower(c);
    }
    return (Span){room, length};
}

static size_t column_of(const Csv *csv, Span names)
{
    char room[KEY_SIZE];
    for (Span name; span_split(&names, '|', &name);) {
        size_t number = intern_find(&csv->keys, key_of(name, room));
        if (number != NOT_FOUND)
            return csv->columns.items[number];
    }
    return NOT_FOUND;
}

size_t csv_column(const Csv *csv, const char *names)
{
    return column_of(csv, span_of(names));
}

void csv_alias(Csv *csv, size_t column, const char *name)
{
    char room[KEY_SIZE];
    if (intern_is_new(&csv->keys, key_of(span_of(name), room)))
        PUSH(csv->keys.pool, csv->columns, column);
}

size_t csv_duplicate_column(const Csv *csv, size_t column)
{
    char room[KEY_SIZE];
    for (size_t other = 0; column != NOT_FOUND && other < csv->headings.count; other++) {
        size_t number = intern_find(&csv->keys, key_of(span_of(csv->headings.items[other]), room));
        if (other != column && csv->columns.items[number] == column)
            return other;
    }
    return NOT_FOUND;
}

/* Indexes the row's cells as headings, and returns whether the wanted columns are among them. */
static bool index_row(Csv *csv, const char *wanted)
{
    Pool *pool = csv->keys.pool;
    csv->keys = (Interner){pool};
    csv->columns.count = 0;
    char room[KEY_SIZE];
    EACH (cell, csv->row.cells)
        /* A cell counts only up to a NUL, as it does in `headings`. */
        if (intern_is_new(&csv->keys, key_of(span_of(cell->at), room)))
            PUSH(pool, csv->columns, (size_t)(cell - csv->row.cells.items));
    for (Span rest = span_of(wanted), names; span_split(&rest, '&', &names);)
        if (column_of(csv, names) == NOT_FOUND)
            return false;
    return true;
}

/* Tests whether the line is the heading. `end` is the end of the text that contains the line. */
static bool try_heading(Csv *csv, Span line, const char *end, const char *wanted)
{
    if (!line.length || !memchr(line.at, csv->separator, line.length) ||
        !csv_split(&csv->row, line, csv->separator))
        return false;
    Span rest = span_between(span_end(line), end), below = {"", 0};
    if (rest.length > 1) {
        rest = span_after(rest, 1);
        span_split(&rest, '\n', &below);
    }
    csv->has_units = csv_add_units(&csv->row, below, csv->separator);
    return index_row(csv, wanted);
}

static size_t count_of(Span text, char sign)
{
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += text.at[i] == sign;
    return count;
}

/* A quoted heading may contain line breaks. It then extends to the line that closes the quote. */
static Span with_wrapped_lines(Span line, Span rest)
{
    size_t quotes = count_of(line, '"');
    Span next = line;
    for (int i = 0; quotes % 2 && i < WRAPPED_LINES && span_split(&rest, '\n', &next); i++)
        quotes += count_of(next, '"');
    return quotes % 2 ? line : span_between(line.at, span_end(next));
}

/* Consumes the lines of `head` up to and including the heading, and counts them in csv->line. */
static bool find_heading(Csv *csv, Span *head, const char *wanted)
{
    const char *end = span_end(*head);
    for (Span line; csv->line++ < TITLE_LINES && span_split(head, '\n', &line);) {
        Span whole = with_wrapped_lines(line, *head);
        for (const char *separator = separators; *separator; separator++) {
            csv->separator = *separator;
            if (try_heading(csv, line, end, wanted))
                return true;
            if (whole.length == line.length || csv_split(&csv->row, line, *separator) ||
                !try_heading(csv, whole, end, wanted))
                continue;
            for (size_t more = count_of(whole, '\n'); more; more--, csv->line++)
                span_split(head, '\n', &line);
            return true;
        }
    }
    return false;
}

static Csv csv_new(Pool *pool)
{
    return (Csv){.row = {text_new(pool)},
                 .unit_column = NOT_FOUND,
                 .keys = {pool},
                 .record = text_new(pool),
                 .heading = text_new(pool)};
}

bool csv_has(Span head, const char *wanted)
{
    Pool *pool = pool_new();
    Csv csv = csv_new(pool);
    bool found = find_heading(&csv, &head, wanted);
    pool_free(pool);
    return found;
}

/* A percentage cannot be in the thousands, so in such a column even "12.345" shows the mark. */
static char mark_in_cell(const Csv *csv, size_t column)
{
    Span cell = csv->row.cells.items[column];
    if (!decimal_is_ambiguous(cell))
        return decimal_mark_of(cell);
    if (span_ends(cell, "%") ||
        (column < csv->headings.count && matches_any(csv->headings.items[column], "*%*|*_p")))
        return span_find(cell, ",") ? ',' : '.';
    return decimal_mark_of(cell);
}

/*
 * Returns the decimal mark that the first rows show, or 0. If they show none, the separator decides
 * whether a point may group digits. Locales that group with points separate cells with semicolons,
 * and never with commas. With tabs or bars, "12.345" is ambiguous only if its column also has a
 * small integer such as "750".
 */
static char find_decimal_mark(Csv *csv, Span rows)
{
    int points = 0, commas = 0;
    uint64_t doubtful = 0, small = 0; /* bit sets of columns */
    for (Span line; points + commas < MARKS_TO_SEE && span_split(&rows, '\n', &line);) {
        csv_split(&csv->row, line, csv->separator);
        for (size_t column = 0; column < csv->row.cells.count; column++) {
            Span cell = csv->row.cells.items[column];
            if (is_digits(cell)) {
                small |= (uint64_t)(cell.length <= 3) << column % 64;
                continue;
            }
            char mark = mark_in_cell(csv, column);
            points += mark == '.';
            commas += mark == ',';
            doubtful |= (uint64_t)decimal_is_ambiguous(cell) << column % 64;
        }
    }
    if (points != commas)
        return points > commas ? '.' : ',';
    csv->points_may_group = csv->separator == ';' || (csv->separator != ',' && doubtful & small);
    return '\0';
}

void csv_begin(Csv *csv, Pool *pool, Stream *stream, const char *name, Error *error)
{
    *csv = csv_new(pool);
    csv->stream = stream;
    csv->name = name;
    csv->error = error;
}

bool csv_open(Csv *csv, Pool *pool, Stream *stream, const char *name, const char *wanted,
              Error *error)
{
    csv_begin(csv, pool, stream, name, error);
    Span head = stream_head(stream), line = {"", 0};
    csv->failed = !find_heading(csv, &head, wanted);
    if (csv->failed)
        return fail(error, "%s has no heading with the columns %s. Add one above the rows.", name,
                    wanted);
    /* The headings point into this row's text, so later rows need a new buffer. */
    EACH (cell, csv->row.cells)
        PUSH(pool, csv->headings, cell->at);
    for (size_t i = 0; i < csv->row.text.length; i++)
        if (is_ascii_space(csv->row.text.data[i]))
            csv->row.text.data[i] = ' ';
    csv->row.text = text_new(pool);
    csv->unit_column = csv_column(csv, "Time Unit|Unit|Units");
    csv->decimal_mark = find_decimal_mark(csv, head);
    for (size_t i = 0; i < csv->line; i++)
        stream_line(stream, &line);
    text_add_span(&csv->heading, line);
    if (csv->has_units)
        stream_line(stream, &line);
    csv->line = stream_line_number(stream);
    csv->row.cells.count = 0;
    return true;
}

bool csv_take_heading(Csv *csv, const char *wanted)
{
    Pool *pool = csv->keys.pool;
    csv->headings.count = 0;
    text_clear(&csv->heading);
    EACH (cell, csv->row.cells) {
        PUSH(pool, csv->headings, span_copy(pool, *cell));
        text_join(&csv->heading, (char[]){csv->separator, '\0'}, cell->at);
    }
    return index_row(csv, wanted);
}

bool csv_fail(Csv *csv, size_t column, const char *format, ...)
{
    if (csv->failed)
        return false;
    csv->failed = true;
    Pool *pool = csv->keys.pool;
    va_list arguments;
    va_start(arguments, format);
    const char *message = pool_vprintf(pool, format, arguments);
    va_end(arguments);
    if (column >= csv->headings.count)
        return fail(csv->error, "%s:%zu: %s", csv->name, csv->line, message);
    return fail(csv->error, "%s:%zu: column %zu (%s): %s", csv->name, csv->line, column + 1,
                csv->headings.items[column], message);
}

/*
 * Splits a record into cells. A quoted cell may span lines, up to the line that closes its quote.
 */
static bool split_record(Csv *csv, Span line)
{
    if (csv_split(&csv->row, line, csv->separator))
        return true;
    text_clear(&csv->record);
    text_add_span(&csv->record, line);
    for (size_t quotes = 0; stream_line(csv->stream, &line);) {
        text_add(&csv->record, "\n");
        text_add_span(&csv->record, line);
        quotes += count_of(line, '"');
        if (quotes % 2 && csv_split(&csv->row, text_span(&csv->record), csv->separator))
            return true;
        if (quotes % 2 || csv->record.length > STREAM_HEAD_SIZE)
            break;
    }
    return csv_fail(csv, NOT_FOUND, "a quote opens here and never closes. Close or remove it.");
}

/* Whether the line is a rule such as "|---|---:|", which scripts print below a heading. */
static bool is_rule(Span line)
{
    for (size_t i = 0; i < line.length; i++)
        if (!strchr("-=+: ;\t,|", line.at[i]))
            return false;
    return true;
}

bool csv_line(Csv *csv, Span *line)
{
    if (csv->failed || !stream_line(csv->stream, line))
        return false;
    csv->line = stream_line_number(csv->stream);
    return csv->line <= CSV_LINE_COUNT_LIMIT ||
           csv_fail(csv, NOT_FOUND,
                    "the table has more lines than the limit of %d. Leave out its smallest rows.",
                    CSV_LINE_COUNT_LIMIT);
}

bool csv_next(Csv *csv)
{
    for (Span line; csv_line(csv, &line);) {
        if ((span_is(line, csv->heading.data) && !csv->keeps_headings) || is_rule(line) ||
            !split_record(csv, line))
            continue;
        csv->is_cut = csv->row.cells.count < csv->headings.count && !span_starts(line, "#") &&
                      span_trim(line).length && !stream_line_is_whole(csv->stream);
        while (csv->row.cells.count && !LAST(csv->row.cells).length)
            csv->row.cells.count--;
        size_t count = csv->row.cells.count;
        if (count > csv->headings.count && !csv->is_ragged)
            return csv_fail(csv, NOT_FOUND,
                            "this row has %zu cells, and the heading %zu. Put quotes around any "
                            "cell that holds the separator.",
                            count, csv->headings.count);
        bool is_comment = count == 1 && csv->row.cells.items[0].at[0] == '#';
        if (count && !is_comment)
            return true;
    }
    return false;
}

const char *csv_text(const Csv *csv, size_t column)
{
    static const char *const absences[] = {
        "", "-", "NA", "N/A", "#N/A", "nan", "-nan", "Not Available", "Not Implemented Yet",
    };
    if (column >= csv->row.cells.count)
        return NULL;
    const char *cell = csv->row.cells.items[column].at;
    for (size_t i = 0; i < COUNT_OF(absences) && !isdigit((unsigned char)cell[0]); i++)
        if (strcasecmp(cell, absences[i]) == 0)
            return NULL;
    return cell;
}

double csv_number(Csv *csv, size_t column)
{
    const char *cell = csv_text(csv, column);
    if (!cell)
        return MISSING;
    Span text = csv->row.cells.items[column];
    if (!csv->decimal_mark && decimal_is_ambiguous(text) &&
        (csv->points_may_group || span_find(text, ","))) {
        const char *sign = span_find(text, ",") ? "comma" : "point";
        csv_fail(csv, column,
                 "the %s in \"%s\" may mark decimals or thousands. Add a fourth decimal, "
                 "or else write it without the %s.",
                 sign, cell, sign);
        return MISSING;
    }
    double number = decimal_parse(text, csv->decimal_mark);
    if (!known(number))
        csv_fail(csv, column, "\"%.60s\" is not a number. Correct it, or leave the cell empty.",
                 cell);
    return fabs(number) <= AMOUNT_LIMIT ? number : MISSING;
}
