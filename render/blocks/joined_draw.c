#include "render/blocks/joined_draw.h"

#include "base/text.h"
#include "render/disambiguate.h"
#include "render/format.h"

enum { NAME_LIMIT = 72 };

/* Columns of seconds that are within this factor of each other get the same decimals. */
#define ALIKE_FACTOR 20

/* How all cells of a column are formatted, in every run. */
typedef struct {
    const JoinedColumn *joined;
    double largest;  /* the largest value, which decides the number of decimals */
    double full_bar; /* the value that fills a bar */
    size_t shortest_note, longest_note;

    /* These count the rows that each run has, apart from the rows for the rest. */
    size_t cells, blanks;
} Style;

typedef LIST(Style) Styles;

/*
 * Measures the rank in a cell's small print. Ranks of different lengths must be padded, or they
 * would push the figures out of line.
 */
static void measure_note(Pool *pool, Style *style, Value note)
{
    const Column *column = style->joined->note;
    if (!column || column->unit != UNIT_RANK || !known(note.number))
        return;
    size_t length = strlen(format_number(pool, UNIT_RANK, note.number));
    style->shortest_note = length < style->shortest_note ? length : style->shortest_note;
    style->longest_note = length > style->longest_note ? length : style->longest_note;
}

static Style style_of(const Joined *table, JoinedRows rows, const JoinedColumn *column)
{
    Style style = {.joined = column, .shortest_note = SIZE_MAX};
    for (size_t run = 0; run < table->runs.count; run++) {
        double full_bar = table->runs.items[run].grid->full_bar, longest = 0;
        EACH (row, rows) {
            double size = fabs(joined_value(*row, column, run).number);
            style.largest = fmax(style.largest, size);
            if (!(*row)->is_rest) /* A row that stands for many would dwarf the other bars. */
                longest = fmax(longest, size);
            if ((*row)->of_run[run] && !(*row)->is_rest && column->of_run[run].value != NOT_FOUND) {
                style.cells++;
                style.blanks += !value_is_known(joined_value(*row, column, run));
            }
            measure_note(table->page->pool, &style, joined_note(*row, column, run));
        }
        style.full_bar = fmax(style.full_bar, full_bar > 0 ? full_bar : longest);
    }
    return style;
}

static bool is_spread(const Column *column)
{
    return matches_any(column->key, "min_seconds|mean_seconds|median_seconds|max_seconds");
}

/*
 * One value must not read 0.005 under Min and 0.01 under Max. So the minimum, the mean and the
 * maximum get the same decimals, and so does any other time of about their size. In a table without
 * those columns, the main column sets the decimals.
 */
static void round_alike(Styles styles)
{
    double of_spread = 0, of_main = 0;
    EACH (style, styles) {
        if (style->joined->column->unit != UNIT_SECONDS)
            continue;
        of_spread = fmax(of_spread, is_spread(style->joined->column) ? style->largest : 0);
        of_main = fmax(of_main, style->joined->is_main ? style->largest : 0);
    }
    double model = of_spread > 0 ? of_spread : of_main;
    EACH (style, styles) {
        const Column *column = style->joined->column;
        bool is_near =
            style->largest <= model * ALIKE_FACTOR && model <= style->largest * ALIKE_FACTOR;
        if (column->unit == UNIT_SECONDS && (is_near || is_spread(column)))
            style->largest = model;
    }
}

/*
 * If at least half of the column is blank, returns the sentence "blank.KEY/TABLE" or "blank.KEY"
 * that says why. Otherwise, or if there is no such sentence, returns NULL.
 */
static const char *why_blank(const Joined *table, const Style *style)
{
    Page *page = table->page;
    const char *key = pool_printf(page->pool, "blank.%s", style->joined->column->key);
    const char *name = node_get(table->runs.items[0].grid->node, "name");
    Message reason = {pool_printf(page->pool, "%s/%s", key, name)};
    bool is_blank = style->blanks && 2 * style->blanks >= style->cells;
    return is_blank && words_have(page->words, reason.key) ? words_text(page->words, &reason)
                                                           : NULL;
}

static Node *draw_heading(const Joined *table, Node *parent, const Style *style)
{
    const JoinedColumn *joined = style->joined;
    const Column *column = joined->column;
    Node *heading = node_add(parent, "column", column->heading);
    node_set(heading, "key", column->key);
    node_set(heading, "unit", column->heading[0] == '%' ? NULL : format_unit(column->unit));
    node_set(heading, "exact-unit", format_exact_unit(column->unit));
    node_set(heading, "help", column->help);
    node_set(heading, "blank", why_blank(table, style));
    node_set(heading, "kind", unit_is_text(column->unit) ? "text" : "number");
    if (joined->note && joined->note->heading[0])
        node_set(heading, "note-heading", joined->note->heading);
    node_set_flag(heading, "main", joined->is_main && !table->has_slim_bars);
    return heading;
}

static void draw_headings(const Joined *table, Node *parent, const Style *style)
{
    const JoinedColumn *column = style->joined;
    if (column->showing == SHOW_ONCE) {
        draw_heading(table, parent, style);
        return;
    }
    for (size_t run = 0, drawn = 0; run < table->runs.count; run++) {
        if (column->of_run[run].value == NOT_FOUND)
            continue;
        Node *heading = draw_heading(table, parent, style);
        node_set(heading, "side", table->runs.items[run].label);
        node_set_flag(heading, "opens", !drawn++);
    }
}

static void draw_bar(Node *cell, const Row *row, const char *colour, double length)
{
    Part whole = {.colour = colour ? colour : "plain", .value = 1};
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

/*
 * A row takes its colour from the first run that has it, because each run assigns colours by size.
 */
static const char *colour_of(const Joined *table, const JoinedRow *row)
{
    size_t first = joined_first_run(row);
    const char *own = row->of_run[first]->colour;
    return own ? own : table->runs.items[first].grid->colour;
}

/* Nine digits are more than any tool measures, and they hide the rounding errors of sums. */
static const char *exact_text(Pool *pool, Unit unit, double number)
{
    if (!known(number))
        return NULL;
    number *= unit == UNIT_FRACTION ? 100 : 1;
    return number == floor(number) ? pool_copy(pool, exact_digits(number).text)
                                   : pool_printf(pool, "%.9g", number);
}

static Node *draw_value(const Grid *grid, Node *parent, const Row *row, const Style *style,
                        Value value)
{
    Pool *pool = grid->page->pool;
    const Column *column = style->joined->column;
    const char *text = !value.text ? format_cell(pool, column->unit, value.number, style->largest)
                       : column->unit == UNIT_CODE ? format_name(pool, value.text, NAME_LIMIT)
                                                   : value.text;
    const char *exact = exact_text(pool, column->unit, value.number);
    bool is_bound =
        value.number > 0 && row->lower_bounds && matches_any(column->key, row->lower_bounds);
    if (is_bound && text[0] != '<')
        text = at_least(grid->page, text);
    Node *cell = node_add(parent, "cell", text);
    bool is_clipped = value.text && grid->clip_length && utf8_length(text) > grid->clip_length &&
                      column != &grid->columns[LAST(grid->layout).column];
    node_set(cell, "full", text != value.text || is_clipped ? value.text : NULL);
    node_set(cell, "kind", unit_is_text(column->unit) ? "text" : NULL);
    node_set(cell, "exact", same(exact, text) ? NULL : exact);
    node_set_flag(cell, "lower-bound", is_bound);
    node_set(cell, "grade", row->is_faint ? "faint" : format_grade(column, value.number));
    return cell;
}

enum { SOURCE_LIMIT = 30 };

static void draw_note(Pool *pool, Node *cell, const Style *style, Value note)
{
    Unit unit = style->joined->note->unit;
    /* A source file's folders would take more lines than the name above them. CSV keeps them. */
    bool is_source = note.text && same(style->joined->note->key, "source");
    const char *text = is_source ? format_path(pool, note.text, SOURCE_LIMIT) : note.text;
    node_set(cell, "note", text ? text : format_number(pool, unit, note.number));
    node_set(cell, "note-exact",
             text != note.text ? note.text : exact_text(pool, unit, note.number));
    if (style->shortest_note < style->longest_note)
        node_set_number(cell, "note-width", (double)style->longest_note);
}

static Node *draw_cell(const Joined *table, const JoinedRow *row, const Style *style, size_t run,
                       bool has_note)
{
    const JoinedColumn *column = style->joined;
    const Grid *grid = table->runs.items[run].grid;
    const Row *own = row->of_run[run];
    Value value = joined_value(row, column, run);
    Node *cell = draw_value(grid, row->node, own, style, value);
    if (has_note && column->note && value_is_known(value))
        draw_note(grid->page->pool, cell, style, joined_note(row, column, run));
    if (own->hrefs && column->of_run[run].value != NOT_FOUND)
        node_set(cell, "href", own->hrefs[column->of_run[run].value]);
    if (own->divergence && same(column->column->key, "bar"))
        add_divergence(cell, grid->scale, *own->divergence);
    if (column->is_main && !(row->is_rest && value.number > style->full_bar))
        draw_bar(cell, own, colour_of(table, row), ratio(value.number, style->full_bar));
    return cell;
}

static Node *draw_blank(const JoinedRow *row, const JoinedColumn *column)
{
    Node *cell = node_add(row->node, "cell", NULL);
    node_set(cell, "kind", unit_is_text(column->column->unit) ? "text" : NULL);
    return cell;
}

static void mark_main(const Joined *table, Node *cell, const JoinedColumn *column)
{
    node_set_flag(cell, table->has_slim_bars ? "slim" : "main", column->is_main);
}

/*
 * Draws a cell that is shown once for all runs. The row's name is taken from the first run. Any
 * other cell is left blank unless all runs agree.
 */
static void draw_common_cell(const Joined *table, const JoinedRow *row, const Style *style)
{
    const JoinedColumn *column = style->joined;
    size_t first = joined_first_run(row);
    bool agree = joined_agree(table, row, column), notes_agree = true;
    for (size_t run = first; run < table->runs.count; run++) {
        Value note = joined_note(row, column, run);
        notes_agree &=
            !value_is_known(note) || values_are_equal(note, joined_note(row, column, first));
    }
    bool is_name = column == table->columns.items;
    Node *cell = agree || (is_name && !row->is_rest)
                     ? draw_cell(table, row, style, first, notes_agree)
                     : draw_blank(row, column);
    if (is_name && row->is_rest && !agree)
        words_write(table->page->words, cell, &(Message){"sides.rest"});
    mark_main(table, cell, column);
}

/*
 * Tells whether the run's grid was cut before the join, so that it may have measured a row that it
 * seems to lack.
 */
static bool may_be_folded(const Joined *table, const JoinedRow *row, size_t run)
{
    for (const JoinedRow *outer = row->parent; outer && !row->is_rest; outer = outer->parent) {
        EACH (other, outer->inner)
            if ((*other)->is_rest && !(*other)->folded && (*other)->of_run[run])
                return true;
        if (outer->parent && outer->of_run[run])
            break;
    }
    return table->runs.items[run].grid->is_cut;
}

static void draw_run_cells(const Joined *table, const JoinedRow *row, const Style *style)
{
    const JoinedColumn *column = style->joined;
    Value first = NUMBER(MISSING);
    for (size_t run = 0, drawn = 0; run < table->runs.count; run++) {
        if (column->of_run[run].value == NOT_FOUND)
            continue;
        Value value = joined_value(row, column, run);
        bool is_absent = !row->of_run[run];
        Node *cell = is_absent ? draw_blank(row, column) : draw_cell(table, row, style, run, true);
        node_set_flag(cell, "same", value_is_known(first) && values_are_equal(value, first));
        node_set_flag(cell, "absent", is_absent);
        node_set_flag(cell, "folded", is_absent && may_be_folded(table, row, run));
        node_set_flag(cell, "opens", !drawn++);
        mark_main(table, cell, column);
        first = value_is_known(first) ? first : value;
    }
}

/* Returns 1 for an outermost row. */
static int level_of(const JoinedRow *row)
{
    int level = 0;
    for (; row->parent; row = row->parent)
        level++;
    return level;
}

static void draw_row(const Joined *table, Node *parent, JoinedRow *row, Styles styles)
{
    Pool *pool = table->page->pool;
    const char *id = NULL, *link = NULL;
    bool is_open = false;
    for (size_t run = 0; run < table->runs.count; run++) {
        const Row *own = row->of_run[run];
        const char *suffix = table->runs.items[run].grid->fragment_suffix;
        id = id || !own ? id : fragment_with(pool, own->id, suffix);
        link = link || !own ? link : fragment_with(pool, own->link, suffix);
        is_open |= own && own->is_open;
    }
    row->node = node_add(parent, "row", NULL);
    node_set(row->node, "id", id);
    /* The details of several runs would push the next rows out of sight. */
    node_set_flag(row->node, "open", is_open && (table->runs.count == 1 || row->inner.count));
    node_set_number(row->node, "level", row->inner.count ? level_of(row) : MISSING);
    node_set_flag(row->node, "rest", row->is_rest);
    node_set_number(row->node, "count", row->folded ? (double)row->folded : MISSING);
    EACH (style, styles)
        (style->joined->showing == SHOW_ONCE ? draw_common_cell : draw_run_cells)(table, row,
                                                                                  style);
    node_set(row->node->children, "link", link);
}

static void disambiguate(const Joined *table, JoinedRows rows)
{
    Pool *pool = table->page->pool;
    const char **full = NEW_ARRAY(pool, const char *, rows.count + 1);
    const char **shown = NEW_ARRAY(pool, const char *, rows.count + 1);
    for (size_t i = 0; i < rows.count; i++) {
        const JoinedRow *row = rows.items[i];
        const char *name = joined_value(row, table->columns.items, joined_first_run(row)).text;
        full[i] = name ? name : "";
        shown[i] = format_name(pool, full[i], NAME_LIMIT);
    }
    const char **words = distinguishing_words(pool, full, shown, rows.count);
    for (size_t i = 0; i < rows.count; i++)
        if (words[i])
            node_set(rows.items[i]->node->children, "note",
                     format_name(pool, words[i], NAME_LIMIT / 2));
}

Node *joined_draw(Joined *table, Node *parent)
{
    const Grid *first = table->runs.items[0].grid;
    bool is_cut = joined_fold(table), is_tree = false;
    JoinedRows rows = joined_shown(table);
    Styles styles = {0};
    EACH (column, table->columns)
        if (column->showing != SHOW_NOT)
            PUSH(table->page->pool, styles, style_of(table, rows, column));
    round_alike(styles);
    EACH (run, table->runs)
        is_tree |= run->grid->is_tree;
    Node *node = table->root.node = node_add(parent, is_tree ? "tree" : "table", NULL);
    node_set(node, "name", node_get(first->node, "name"));
    node_set_flag(node, "cut", is_cut);
    EACH (style, styles)
        draw_headings(table, node, style);
    EACH (row, rows)
        draw_row(table, (*row)->parent->node, *row, styles);
    if (first->disambiguates)
        disambiguate(table, rows);
    return node;
}
