#include "render/panels/loop_text.h"

#include "analysis/code/objects.h"
#include "render/blocks/grid.h"

enum { NOTE_LIMIT = 4, LEAST_PERCENT = 2, TAB_WIDTH = 4 };

static size_t indent_of(const char *line)
{
    size_t width = 0;
    for (; *line == ' ' || *line == '\t'; line++)
        width += *line == '\t' ? TAB_WIDTH - width % TAB_WIDTH : 1;
    return width;
}

static const char *text_of(const Table *table, size_t row)
{
    const char *text = table_text(table, row, "text");
    return text ? text : "";
}

static size_t least_indent(const Table *table)
{
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < table->rows.count; i++) {
        const char *line = text_of(table, i);
        if (line[strspn(line, " \t")] && indent_of(line) < least)
            least = indent_of(line);
    }
    return least;
}

/* The indent that all lines share is dropped, and a row without samples shows no figures. */
static void add_listing(Page *page, Node *parent, const Table *table, const char *layout)
{
    const Column *columns = table->spec->columns;
    size_t text = column_index(columns, "text"), margin = least_indent(table);
    Grid grid = grid_new(page, columns);
    grid.colour = series_colour(0);
    for (size_t i = 0; i < table->rows.count; i++) {
        size_t width = columns_count(columns);
        Value *cells = memcpy(NEW_ARRAY(page->pool, Value, width), table->rows.items[i],
                              width * sizeof *cells);
        const char *line = text_of(table, i), *code = line + strspn(line, " \t");
        cells[text] = TEXT(pool_printf(page->pool, "%*s%s",
                                       *code ? (int)(indent_of(line) - margin) : 0, "", code));
        if (!(table_number(table, i, "percent") > 0))
            cells[column_index(columns, "seconds")] = cells[column_index(columns, "percent")] =
                TEXT("");
        grid_add(&grid, 0, (Values){cells, width});
    }
    grid_draw(&grid, parent, table->spec->name, layout);
}

void add_loop_text(Page *page, Node *parent, const Loop *loop)
{
    const Table *lines = table_of(page->run, &loop_lines_table, loop->id);
    const Table *instructions = table_of(page->run, &loop_instructions_table, loop->id);
    if (!instructions->rows.count)
        return;
    const char *time = known(table_sum(instructions, "seconds")) ? "seconds*" : "percent*";
    if (lines->rows.count)
        add_listing(page, parent, lines, pool_printf(page->pool, "line text %s", time));
    else if (loop->location)
        add_missing(page, parent,
                    (Message){"loop.no-source", {{"source", UNIT_CODE, TEXT(loop->location)}}});
    Node *fold = add_fold(parent, words_text(page->words, &(Message){"loop.instructions"}));
    node_set_flag(fold, "open", !lines->rows.count);
    add_listing(page, fold, instructions, pool_printf(page->pool, "address line text %s", time));
    add_note(page, fold, (Message){"loop.skid"});
}

static bool is_unread(const Table *binaries, size_t row)
{
    return !same(table_text(binaries, row, "inspection"), "complete") &&
           table_number(binaries, row, "self_percent") >= LEAST_PERCENT;
}

bool has_unread_binaries(Page *page)
{
    const Table *binaries = table_of(page->run, &binaries_table, 0);
    for (size_t i = 0; i < binaries->rows.count; i++)
        if (is_unread(binaries, i))
            return true;
    return false;
}

void note_unread_binaries(Page *page, Node *parent)
{
    const Table *binaries = table_of(page->run, &binaries_table, 0);
    for (size_t i = 0, notes = 0; i < binaries->rows.count && notes < NOTE_LIMIT; i++) {
        Message message = {
            pool_printf(page->pool, "binary.%s", table_text(binaries, i, "inspection")),
            {{"module", UNIT_CODE, TEXT(table_text(binaries, i, "module"))},
             {"share", UNIT_PERCENT, NUMBER(table_number(binaries, i, "self_percent"))}}};
        if (is_unread(binaries, i) && words_have(page->words, message.key)) {
            add_missing(page, parent, message);
            notes++;
        }
    }
}
