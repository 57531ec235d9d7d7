#include "render/export/listing.h"

#include "base/layout.h"
#include "base/text.h"
#include "render/export/json.h"
#include "render/format.h"

static void write_csv_text(FILE *file, const char *text)
{
    char first = text[strspn(text, " \t\n")];
    bool is_formula = first && strchr("=+-@", first);
    bool needs_quotes = is_formula || strpbrk(text, ",;\"\n\t");
    fputs(is_formula ? "\"'" : needs_quotes ? "\"" : "", file);
    for (; *text; text++) {
        if (*text == '"')
            putc('"', file);
        putc(*text, file);
    }
    fputs(needs_quotes ? "\"" : "", file);
}

static void write_csv_row(const Listing *listing, const Value *row)
{
    if (listing->run)
        write_csv_text(listing->file, row ? listing->run : "run");
    for (size_t i = 0; listing->spec->columns[i].key; i++) {
        Value value = row ? row[i] : TEXT(listing->spec->columns[i].key);
        fputs(i || listing->run ? "," : "", listing->file);
        if (value.text)
            write_csv_text(listing->file, value.text);
        else if (known(value.number))
            fputs(exact_digits(value.number).text, listing->file);
    }
    putc('\n', listing->file);
}

/* `breaks` are the characters that would end the cell early. */
static void write_plain(FILE *file, Value value, const char *breaks)
{
    if (!value.text)
        fputs(known(value.number) ? exact_digits(value.number).text : "-", file);
    else if (!value.text[0])
        putc('_', file);
    for (const char *at = value.text; at && *at; at++)
        putc(strchr(breaks, *at) ? '_' : *at, file);
}

static void write_line(const Listing *listing, const Value *row)
{
    size_t cell = 0;
    for (const char *at = listing->spec->line; *at; at++) {
        if (*at != '_' && *at != '*') {
            putc(*at, listing->file);
            continue;
        }
        write_plain(listing->file, row ? row[cell] : TEXT(listing->spec->columns[cell].key),
                    *at == '_' ? " \t\n" : "\n");
        cell++;
    }
    putc('\n', listing->file);
}

void listing_begin(Listing *listing)
{
    if (listing->form == LISTING_CSV) {
        write_csv_row(listing, NULL);
    } else if (listing->form == LISTING_JSON) {
        putc('[', listing->file);
    } else if (!listing->spec->is_bare) {
        fputs("# ", listing->file);
        write_line(listing, NULL);
    }
}

void listing_row(void *context, const Value *row)
{
    Listing *listing = context;
    if (listing->form == LISTING_CSV) {
        write_csv_row(listing, row);
    } else if (listing->form == LISTING_JSON) {
        json_object *object = json_row(listing->spec->columns, row);
        json_put_value(object, "run", TEXT(listing->run));
        fputs(listing->rows ? ",\n" : "\n", listing->file);
        json_write(object, false, listing->file);
    } else {
        write_line(listing, row);
    }
    listing->rows++;
}

void listing_end(Listing *listing)
{
    if (listing->form == LISTING_JSON)
        fputs("\n]\n", listing->file);
}

static const char *shown(Pool *pool, const Column *column, Value value)
{
    char *text =
        pool_copy(pool, value.text ? value.text : format_number(pool, column->unit, value.number));
    for (char *at = text; at && (at = strpbrk(at, "\t\n"));)
        *at = ' ';
    return text;
}

static bool has_any_value(const Value *const *rows, size_t count, size_t column)
{
    for (size_t i = 0; i < count; i++)
        if (rows[i][column].text || known(rows[i][column].number))
            return true;
    return false;
}

void listing_aligned(FILE *file, const Column *columns, const Value *const *rows, size_t count)
{
    Pool *pool = pool_new();
    Strings *lines = NEW_ARRAY(pool, Strings, count + 1); /* The first line has the headings. */
    Text sides = text_new(pool), table = text_new(pool);
    for (size_t column = 0; columns[column].key; column++) {
        if (!has_any_value(rows, count, column))
            continue;
        text_add(&sides, unit_is_text(columns[column].unit) ? "l" : "r");
        PUSH(pool, lines[0], columns[column].heading);
        for (size_t i = 0; i < count; i++) {
            const char *cell = shown(pool, &columns[column], rows[i][column]);
            PUSH(pool, lines[i + 1], cell ? cell : "-");
        }
    }
    size_t *widths = NEW_ARRAY(pool, size_t, sides.length + 1);
    for (size_t i = 0; i <= count; i++)
        layout_measure(widths, lines[i]);
    for (size_t i = 0; i <= count && count; i++)
        layout_row(&table, lines[i], widths, sides.data);
    fputs(table.data, file);
    pool_free(pool);
}
