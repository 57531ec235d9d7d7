#include "render/blocks/grid.h"

#include "render/disambiguate.h"
#include "render/format.h"

enum { NAME_LIMIT = 72 };

/* A column as it is shown. */
typedef struct {
    const Column *column, *note;
    size_t index, note_index;
    double largest;
    double longest_bar; /* a row that stands for many would dwarf the others */
    size_t shortest_note, longest_note;
    bool is_main;
} Shown;

typedef LIST(Shown) Layout;

Grid grid_new(Page *page, const Column *columns)
{
    return (Grid){page, columns};
}

Row *grid_add(Grid *grid, int depth, Values cells)
{
    size_t width = columns_count(grid->columns);
    Value *copy = NEW_ARRAY(grid->page->pool, Value, width);
    for (size_t i = 0; i < width; i++)
        copy[i] = i < cells.count ? cells.items[i] : NUMBER(MISSING);
    grid->is_tree |= depth > 0;
    PUSH(grid->page->pool, grid->rows, (Row){copy, depth});
    return &LAST(grid->rows);
}

static double fold(Fold how, double so_far, double value)
{
    switch (how) {
    case FOLD_SUM:
        return add_known(so_far, value);
    case FOLD_MIN:
        return fmin(so_far, value);
    case FOLD_MAX:
        return fmax(so_far, value);
    default:
        return MISSING;
    }
}

static void add_rest(Grid *grid, const Table *table, size_t first)
{
    size_t width = columns_count(grid->columns);
    Value *cells = NEW_ARRAY(grid->page->pool, Value, width);
    for (size_t i = 0; i < width; i++) {
        cells[i] = NUMBER(MISSING);
        for (size_t row = first; row < table->rows.count; row++)
            cells[i].number =
                fold(grid->columns[i].fold, cells[i].number, table->rows.items[row][i].number);
    }
    cells[0] = TEXT(words_text(
        grid->page->words,
        &(Phrase){"rows.rest", {{"count", UNIT_COUNT, NUMBER(table->rows.count - first)}}}));
    grid_add(grid, 0, (Values){cells, width})->is_rest = true;
}

Grid grid_of(Page *page, const Table *table, size_t limit)
{
    Grid grid = grid_new(page, table->spec->columns);
    size_t kept = table->rows.count <= limit + 1 ? table->rows.count : limit;
    for (size_t row = 0; row < kept; row++)
        PUSH(page->pool, grid.rows, (Row){table->rows.items[row]});
    if (kept < table->rows.count)
        add_rest(&grid, table, kept);
    return grid;
}

/* False if no row has a value there. */
static bool survey(const Grid *grid, Shown *shown)
{
    bool has_value = false;
    EACH (row, grid->rows) {
        has_value |= value_is_known(row->cells[shown->index]);
        shown->largest = fmax(shown->largest, fabs(row->cells[shown->index].number));
        if (!row->is_rest)
            shown->longest_bar = fmax(shown->longest_bar, fabs(row->cells[shown->index].number));
    }
    return has_value;
}

/* Ranks of unlike lengths beside the figures would push their digits out of line. */
static void measure_notes(const Grid *grid, Shown *shown)
{
    shown->shortest_note = SIZE_MAX;
    EACH (row, grid->rows) {
        const char *note =
            format_number(grid->page->pool, UNIT_RANK, row->cells[shown->note_index].number);
        if (note && strlen(note) < shown->shortest_note)
            shown->shortest_note = strlen(note);
        if (note && strlen(note) > shown->longest_note)
            shown->longest_note = strlen(note);
    }
}

/* With more digits than the most beside it, the least could seem the larger. */
static void share_digits(Shown *least, const Shown *most)
{
    if (span_starts(span_of(least->column->key), "min_") &&
        least->column->unit == most->column->unit &&
        span_starts(span_of(most->column->key), "max_"))
        least->largest = fmax(least->largest, most->largest);
}

static Layout read_layout(const Grid *grid, const char *text)
{
    Pool *pool = grid->page->pool;
    Layout layout = {0};
    for (Span rest = span_of(text), word; span_split(&rest, ' ', &word);) {
        Shown shown = {.is_main = span_ends(word, "*")};
        Span note = {word.at, word.length - shown.is_main}, key;
        span_split(&note, ':', &key);
        shown.index = column_index(grid->columns, span_copy(pool, key));
        shown.column = &grid->columns[shown.index];
        if (note.at) {
            shown.note_index = column_index(grid->columns, span_copy(pool, note));
            shown.note = &grid->columns[shown.note_index];
        }
        if (shown.note && shown.note->unit == UNIT_RANK)
            measure_notes(grid, &shown);
        if (survey(grid, &shown) || !layout.count)
            PUSH(pool, layout, shown);
    }
    for (size_t i = 1; i < layout.count; i++)
        share_digits(&layout.items[i - 1], &layout.items[i]);
    return layout;
}

static double full_bar(const Grid *grid, const Shown *shown)
{
    return grid->full_bar > 0 ? grid->full_bar : shown->longest_bar;
}

static void draw_heading(const Grid *grid, Node *table, const Shown *shown)
{
    const Column *column = shown->column;
    Node *heading = node_add(table, "column", column->heading);
    node_set(heading, "key", column->key);
    node_set(heading, "unit", column->heading[0] == '%' ? NULL : format_unit(column->unit));
    node_set(heading, "help", column->help);
    node_set(heading, "kind", unit_is_text(column->unit) ? "text" : "number");
    node_set_flag(heading, "main", shown->is_main);
    if (shown->is_main)
        node_set(heading, "full-bar", exact_digits(full_bar(grid, shown)).text);
}

static void draw_bar(const Grid *grid, const Row *row, Node *cell, double length)
{
    const char *colour = row->colour ? row->colour : grid->colour;
    Part whole = {NULL, colour ? colour : "plain", 1};
    const Part *parts = row->part_count ? row->parts : &whole;
    size_t count = row->part_count ? row->part_count : 1;
    double sum = 0, x = 0;
    for (size_t i = 0; i < count; i++)
        sum += fmax(parts[i].value, 0);
    for (size_t i = 0; i < count; i++) {
        double width = 100 * fmin(length, 1) * ratio(parts[i].value, sum);
        if (!known(length) || !(width >= 0.2))
            continue;
        Node *bar = node_add(cell, "bar", NULL);
        node_set_number(bar, "x", x);
        node_set_number(bar, "width", width);
        node_set(bar, "colour", parts[i].colour);
        x += width;
    }
}

static Node *draw_text(Pool *pool, const Row *row, const Column *column, const char *text)
{
    const char *shown = column->unit == UNIT_CODE ? format_name(pool, text, NAME_LIMIT) : text;
    Node *cell = node_add(row->node, "cell", shown);
    node_set(cell, "full", shown != text ? text : NULL);
    return cell;
}

static void draw_cell(const Grid *grid, const Row *row, const Shown *shown)
{
    Pool *pool = grid->page->pool;
    const Column *column = shown->column;
    Value value = row->cells[shown->index];
    Node *cell = value.text
                     ? draw_text(pool, row, column, value.text)
                     : node_add(row->node, "cell",
                                format_cell(pool, column->unit, value.number, shown->largest));
    node_set(cell, "kind", unit_is_text(column->unit) ? "text" : NULL);
    if (known(value.number)) {
        /* Nine digits are more than any tool measures, and drop the noise of summing. */
        double number = column->unit == UNIT_FRACTION ? 100 * value.number : value.number;
        const char *exact = number == floor(number) ? pool_copy(pool, exact_digits(number).text)
                                                    : pool_printf(pool, "%.9g", number);
        node_set(cell, "exact", same(exact, node_text(cell)) ? NULL : exact);
        node_set(cell, "grade", format_grade(column, value.number));
    }
    if (shown->note && value_is_known(value)) {
        Value note = row->cells[shown->note_index];
        node_set(cell, "note",
                 note.text ? note.text : format_number(pool, shown->note->unit, note.number));
        if (shown->shortest_note < shown->longest_note)
            node_set_number(cell, "note-width", (double)shown->longest_note);
    }
    node_set_flag(cell, "main", shown->is_main);
    if (shown->is_main && !(row->is_rest && value.number > full_bar(grid, shown)))
        draw_bar(grid, row, cell, ratio(value.number, full_bar(grid, shown)));
}

static Node *parent_of(const Grid *grid, const Row *row, Node *table)
{
    if (row == grid->rows.items)
        return table;
    Node *parent = row[-1].node;
    for (int depth = row[-1].depth; depth >= row->depth && parent != table; depth--)
        parent = parent->parent;
    return parent;
}

Node *grid_draw(Grid *grid, Node *parent, const char *name, const char *layout)
{
    Layout columns = read_layout(grid, layout);
    Node *table = node_add(parent, grid->is_tree ? "tree" : "table", NULL);
    node_set(table, "name", name);
    EACH (shown, columns)
        draw_heading(grid, table, shown);
    EACH (row, grid->rows) {
        row->node = node_add(parent_of(grid, row, table), "row", NULL);
        node_set(row->node, "id", row->id);
        node_set(row->node, "key", row->key);
        node_set_flag(row->node, "open", row->is_open);
        node_set_flag(row->node, "rest", row->is_rest);
        EACH (shown, columns)
            draw_cell(grid, row, shown);
        node_set(row->node->children, "link", row->link);
    }
    return table;
}

void grid_tell_apart(const Grid *grid)
{
    Pool *pool = grid->page->pool;
    size_t count = grid->rows.count;
    const char **full = NEW_ARRAY(pool, const char *, count + 1);
    const char **shown = NEW_ARRAY(pool, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        full[i] = grid->rows.items[i].cells[0].text;
        shown[i] = format_name(pool, full[i], NAME_LIMIT);
    }
    const char **words = telling_words(pool, full, shown, count);
    for (size_t i = 0; i < count; i++)
        if (words[i])
            node_set(grid->rows.items[i].node->children, "note",
                     format_name(pool, words[i], NAME_LIMIT / 2));
}

Node *add_table(Page *page, Node *parent, const Table *table, size_t limit, const char *layout)
{
    Grid grid = grid_of(page, table, limit);
    return grid_draw(&grid, parent, table->spec->name, layout);
}
