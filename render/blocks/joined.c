#include "render/blocks/joined.h"

#include "analysis/code/identity.h"
#include "base/align.h"
#include "base/text.h"

typedef struct {
    Joined *table;
    const CodeMatch *match;
    Pool *scratch; /* holds the keys, which are many and are needed only for the join */
    Alignment alignment;
    JoinedRows rows; /* indexed by the groups of the alignment */
} Join;

/* A row of the current run that later rows may belong to. */
typedef struct {
    JoinedRow *row;
    size_t group;
    double last_figure; /* the main figure of its latest inner row */
} Ancestor;

static const char *own_key(const Join *join, const Grid *grid, const Row *row)
{
    if (row->is_rest)
        return "";
    if (row->key)
        return row->key;
    if (row->loop)
        return loop_key(join->scratch, join->match, row->loop);
    if (row->kernel)
        return kernel_identity(join->scratch, row->kernel);
    if (row->function)
        return function_key(join->scratch, join->match, row->function);
    Text key = text_new(join->scratch);
    for (size_t i = 0; i == 0 || i < grid->key_columns; i++) {
        Value value = row->cells[grid->layout.items[i].column];
        text_printf(&key, "%s\t", value.text ? value.text : exact_digits(value.number).text);
    }
    return key.data;
}

/*
 * Returns the group of the rows that match this one. A row is matched among its siblings. But an
 * outer loop may have samples in one run and none in the next, so a loop is matched anywhere below
 * its outermost row.
 */
static size_t group_of(Join *join, const Grid *grid, const Row *row, const Ancestor *ancestors)
{
    if (join->table->runs.count == 1)
        return join->rows.count;
    size_t scope = ancestors[row->loop && row->depth ? 1 : row->depth].group;
    return alignment_add(&join->alignment,
                         pool_printf(join->scratch, "%zu %s", scope, own_key(join, grid, row)));
}

static bool is_below(const JoinedRow *row, const JoinedRow *outer)
{
    while (row && row != outer)
        row = row->parent;
    return row != NULL;
}

static void add_run(Join *join, size_t run)
{
    Joined *table = join->table;
    Pool *pool = table->page->pool;
    const Grid *grid = table->runs.items[run].grid;
    LIST(Ancestor) ancestors = {0}; /* indexed by depth, with the root first */
    PUSH(pool, ancestors, (Ancestor){&table->root, NOT_FOUND, MISSING});
    EACH (row, grid->rows) {
        if ((size_t)row->depth >= ancestors.count)
            row->depth = (int)ancestors.count - 1;
        ancestors.count = (size_t)row->depth + 1;
        Ancestor *parent = &LAST(ancestors);
        size_t group = group_of(join, grid, row, ancestors.items);
        if (group == join->rows.count) {
            PUSH(join->scratch, join->rows, NEW(pool, JoinedRow));
            *LAST(join->rows) = (JoinedRow){.of_run = NEW_ARRAY(pool, Row *, table->runs.count),
                                            .parent = parent->row,
                                            .is_rest = row->is_rest};
        }
        JoinedRow *joined = join->rows.items[group];
        /* A loop is placed inside the innermost outer loop that any run has for it. */
        if (is_below(parent->row, joined->parent) && !is_below(parent->row, joined))
            joined->parent = parent->row;
        double figure = grid_main_figure(grid, row);
        joined->of_run[run] = row;
        joined->size = fmax(joined->size, figure);
        if (!row->is_rest) {
            parent->row->is_unranked |= figure > parent->last_figure;
            parent->last_figure = figure;
        }
        PUSH(pool, ancestors, (Ancestor){joined, group, MISSING});
    }
    if (table->runs.count > 1)
        alignment_end_list(&join->alignment);
}

static int by_order(const void *left, const void *right)
{
    const JoinedRow *a = *(JoinedRow *const *)left, *b = *(JoinedRow *const *)right;
    return a->is_rest != b->is_rest ? a->is_rest - b->is_rest : COMPARE(a->order, b->order);
}

static int by_falling_size(const void *left, const void *right)
{
    const JoinedRow *a = *(JoinedRow *const *)left, *b = *(JoinedRow *const *)right;
    int order = a->is_rest || b->is_rest ? 0 : COMPARE(b->size, a->size);
    return order ? order : by_order(left, right);
}

static void sort_rows(JoinedRow *parent)
{
    SORT(parent->inner, parent->is_unranked ? by_order : by_falling_size);
    EACH (row, parent->inner)
        sort_rows(*row);
}

static void join_rows(Joined *table, const CodeMatch *match)
{
    Pool *pool = table->page->pool;
    Pool *scratch = pool_new();
    Join join = {
        .table = table, .match = match, .scratch = scratch, .alignment = {.pool = scratch}};
    bool is_alone = table->runs.count == 1;
    for (size_t run = 0; run < table->runs.count; run++)
        add_run(&join, run);
    for (size_t i = 0; i < join.rows.count; i++) {
        JoinedRow *row = join.rows.items[is_alone ? i : join.alignment.order.items[i]];
        row->order = i;
        PUSH(pool, row->parent->inner, row);
    }
    pool_free(scratch);
    if (!is_alone)
        sort_rows(&table->root);
}

static size_t find_column(const Grid *grid, const Column *wanted)
{
    for (size_t i = 0; wanted && grid->columns[i].key; i++)
        if (same(grid->columns[i].key, wanted->key))
            return i;
    return NOT_FOUND;
}

/* A run's values are shown wherever its grid has them, even if its own layout leaves them out. */
static void locate_column(const Joined *table, JoinedColumn *column)
{
    column->of_run = NEW_ARRAY(table->page->pool, ColumnIndex, table->runs.count);
    for (size_t run = 0; run < table->runs.count; run++) {
        const Grid *grid = table->runs.items[run].grid;
        column->of_run[run] = (ColumnIndex){.value = find_column(grid, column->column),
                                            .note = find_column(grid, column->note)};
        column->run_count += column->of_run[run].value != NOT_FOUND;
    }
}

static void join_columns(Joined *table)
{
    Pool *pool = table->page->pool;
    Alignment alignment = {.pool = pool};
    LIST(JoinedColumn) columns = {0}; /* indexed by the groups of the alignment */
    EACH (run, table->runs) {
        EACH (entry, run->grid->layout) {
            const Column *own = &run->grid->columns[entry->column];
            size_t group = alignment_add(&alignment, own->key);
            if (group == columns.count)
                PUSH(pool, columns, (JoinedColumn){.column = own, .showing = SHOW_ONCE});
            columns.items[group].is_main |= entry->is_main;
            columns.items[group].is_preferred |= entry->is_preferred;
            if (entry->note != NOT_FOUND)
                columns.items[group].note = &run->grid->columns[entry->note];
        }
        alignment_end_list(&alignment);
    }
    for (size_t i = 0; i < columns.count; i++) {
        PUSH(pool, table->columns, columns.items[alignment.order.items[i]]);
        locate_column(table, &LAST(table->columns));
    }
}

Joined *joined_of(Page *page, RunGrids runs, const CodeMatch *match)
{
    Joined *table = NEW(page->pool, Joined);
    *table = (Joined){.page = page, .runs = runs};
    join_rows(table, match);
    join_columns(table);
    return table;
}

static void list_shown(Pool *pool, const JoinedRow *parent, JoinedRows *shown)
{
    EACH (row, parent->inner)
        if ((*row)->is_shown) {
            PUSH(pool, *shown, *row);
            list_shown(pool, *row, shown);
        }
}

JoinedRows joined_shown(const Joined *table)
{
    JoinedRows shown = {0};
    list_shown(table->page->pool, &table->root, &shown);
    return shown;
}

static Value value_at(const Row *row, size_t index)
{
    return row && index != NOT_FOUND ? row->cells[index] : NUMBER(MISSING);
}

Value joined_value(const JoinedRow *row, const JoinedColumn *column, size_t run)
{
    return value_at(row->of_run[run], column->of_run[run].value);
}

Value joined_note(const JoinedRow *row, const JoinedColumn *column, size_t run)
{
    return value_at(row->of_run[run], column->of_run[run].note);
}

size_t joined_first_run(const JoinedRow *row)
{
    size_t run = 0;
    while (!row->of_run[run])
        run++;
    return run;
}

bool values_are_equal(Value a, Value b)
{
    if (!same(a.text, b.text) && (a.text || b.text))
        return false;
    if (!known(a.number) || !known(b.number))
        return known(a.number) == known(b.number);
    return fabs(a.number - b.number) <= 1e-9 * fabs(a.number);
}

bool joined_agree(const Joined *table, const JoinedRow *row, const JoinedColumn *column)
{
    size_t first = joined_first_run(row);
    for (size_t run = first + 1; run < table->runs.count; run++)
        if (row->of_run[run] &&
            !(values_are_equal(joined_value(row, column, run), joined_value(row, column, first)) &&
              values_are_equal(joined_note(row, column, run), joined_note(row, column, first))))
            return false;
    return true;
}
