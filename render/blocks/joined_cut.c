#include "render/blocks/joined_cut.h"

/* This many of the rows that differ most between the runs are shown, even if they are minor. */
enum { MOVERS = 3 };

#define LEAST_MOVE 0.01 /* Those rows must differ by this share of the largest figure. */

/*
 * Shows each row that is not minor in some run, or that holds a row which a finding names. Returns
 * whether a finding names any row below `parent`.
 */
static bool pick_below(const Joined *table, JoinedRow *parent)
{
    bool holds_named = false, hides_rest = table->runs.items[0].grid->hides_rest;
    JoinedRow *hidden = NULL;
    size_t hidden_count = 0;
    EACH (item, parent->inner) {
        JoinedRow *row = *item;
        bool is_named = pick_below(table, row);
        for (size_t run = 0; run < table->runs.count; run++) {
            is_named |= row->of_run[run] && row->of_run[run]->is_named;
            row->is_shown |= row->of_run[run] && !row->of_run[run]->is_minor;
        }
        row->is_named = is_named;
        row->is_shown |= is_named;
        holds_named |= is_named;
        hidden = row->is_shown ? hidden : row;
        hidden_count += !row->is_shown;
    }
    /* A single row takes no more room than a row "1 more" would. */
    if (hidden_count == 1 && !hides_rest)
        hidden->is_shown = true;
    return holds_named;
}

/*
 * Returns how far apart the runs' main figures are. For this purpose only, a run without the row
 * counts as 0.
 */
static double move_of(const Joined *table, const JoinedRow *row)
{
    double least = row->size;
    for (size_t run = 0; run < table->runs.count; run++) {
        const Row *own = row->of_run[run];
        least = fmin(least, own ? grid_main_figure(table->runs.items[run].grid, own) : 0);
    }
    return row->size - least;
}

static void pick_movers(Joined *table)
{
    double largest = 0, last_move = INFINITY;
    EACH (row, table->root.inner)
        largest = fmax(largest, (*row)->size);
    for (size_t i = 0; i < MOVERS; i++) {
        JoinedRow *mover = NULL;
        double most = LEAST_MOVE * largest;
        EACH (row, table->root.inner) {
            double move = move_of(table, *row);
            if (move > most && move < last_move) {
                most = move;
                mover = *row;
            }
        }
        if (!mover)
            return;
        mover->is_shown = true;
        last_move = most;
    }
}

static void drop_blank_runs(const Joined *table, JoinedRows shown, JoinedColumn *column)
{
    for (size_t run = 0; run < table->runs.count; run++) {
        bool has_value = false;
        EACH (row, shown)
            has_value |= value_is_known(joined_value(*row, column, run));
        if (!has_value && column->of_run[run].value != NOT_FOUND) {
            column->of_run[run].value = NOT_FOUND;
            column->run_count--;
        }
    }
}

/* The first column names the rows, and always stays. */
static void drop_blank_columns(Joined *table)
{
    JoinedRows shown = joined_shown(table);
    size_t kept = 1;
    for (size_t i = 1; i < table->columns.count; i++) {
        drop_blank_runs(table, shown, &table->columns.items[i]);
        if (table->columns.items[i].run_count)
            table->columns.items[kept++] = table->columns.items[i];
    }
    table->columns.count = kept;
}

static bool is_zero_row(const Joined *table, const JoinedRow *row)
{
    for (size_t run = 0; run < table->runs.count; run++) {
        const Grid *grid = table->runs.items[run].grid;
        const Row *own = row->of_run[run];
        if (own && (!grid->hides_zeros || own->is_named || grid_main_figure(grid, own) != 0))
            return false;
    }
    return !row->inner.count;
}

/* Drops rows that add nothing to any total, so no row for the rest needs to stand for them. */
static void drop_rows(Joined *table, bool (*is_empty)(const Joined *table, const JoinedRow *row))
{
    JoinedRows *rows = &table->root.inner;
    size_t kept = 0;
    EACH (row, *rows)
        if (!is_empty(table, *row))
            rows->items[kept++] = *row;
    if (kept) /* A table without any row would look like a fault. */
        rows->count = kept;
}

void joined_pick(Joined *table)
{
    drop_rows(table, is_zero_row);
    if (table->runs.count > 1)
        pick_movers(table);
    pick_below(table, &table->root);
    drop_blank_columns(table);
}

static bool is_blank_row(const Joined *table, const JoinedRow *row)
{
    if (!row->is_shown || row->inner.count || row->is_named || row->is_rest)
        return false;
    for (size_t run = 0; run < table->runs.count; run++) {
        if (row->of_run[run] && row->of_run[run]->details)
            return false;
        for (size_t i = 1; i < table->columns.count; i++) {
            const JoinedColumn *column = &table->columns.items[i];
            bool is_drawn = column->showing == SHOW_ONCE || column->showing == SHOW_BY_RUN;
            if (is_drawn && value_is_known(joined_value(row, column, run)))
                return false;
        }
    }
    return true;
}

void joined_drop_blank_rows(Joined *table)
{
    drop_rows(table, is_blank_row);
}

static int by_falling_importance(const void *left, const void *right)
{
    const JoinedRow *a = *(JoinedRow *const *)left, *b = *(JoinedRow *const *)right;
    if (a->is_named != b->is_named)
        return b->is_named - a->is_named;
    return a->size != b->size ? COMPARE(b->size, a->size) : COMPARE(a->order, b->order);
}

bool joined_limit(Joined *table, size_t limit)
{
    JoinedRows shown = joined_shown(table);
    if (shown.count <= limit)
        return false;
    /* A row cannot be shown without its parent, so it must not rank higher than its parent. */
    for (size_t i = 0; i < shown.count; i++) {
        JoinedRow *row = shown.items[i];
        row->order = i;
        if (row->parent != &table->root)
            row->size = fmin(row->size, row->parent->size);
    }
    SORT(shown, by_falling_importance);
    for (size_t i = limit; i < shown.count; i++)
        shown.items[i]->is_shown = shown.items[i]->is_named;
    return true;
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

/* Returns one run's row for the rest, which sums up its hidden rows, or NULL if it has none. */
static Row *fold_run(const Grid *grid, size_t run, JoinedRows hidden, const char *name)
{
    Pool *pool = grid->page->pool;
    size_t width = columns_count(grid->columns);
    Value *cells = NULL;
    EACH (row, hidden) {
        const Row *own = (*row)->of_run[run];
        if (!own)
            continue;
        bool is_first = !cells;
        cells = is_first ? NEW_ARRAY(pool, Value, width) : cells;
        for (size_t i = 0; i < width; i++)
            cells[i].number = fold(grid->columns[i].fold, is_first ? MISSING : cells[i].number,
                                   own->cells[i].number);
    }
    if (!cells)
        return NULL;
    cells[grid->layout.items[0].column] = TEXT(name);
    Row *rest = NEW(pool, Row);
    *rest = (Row){.cells = cells, .colour = grid->rest_colour, .is_rest = true};
    return rest;
}

static JoinedRow *rest_row(Joined *table, JoinedRow *parent, JoinedRows hidden)
{
    Page *page = table->page;
    const char *inner_rest = table->runs.items[0].grid->inner_rest;
    Message name = {inner_rest && parent != &table->root ? inner_rest : "rows.rest",
                    {{"count", UNIT_COUNT, NUMBER(hidden.count)},
                     {"more", UNIT_COUNT, NUMBER(parent->inner.count ? 1 : MISSING)}}};
    JoinedRow *rest = NEW(page->pool, JoinedRow);
    *rest = (JoinedRow){.of_run = NEW_ARRAY(page->pool, Row *, table->runs.count),
                        .parent = parent,
                        .folded = hidden.count,
                        .is_rest = true,
                        .is_shown = true};
    for (size_t run = 0; run < table->runs.count; run++)
        rest->of_run[run] =
            fold_run(table->runs.items[run].grid, run, hidden, words_text(page->words, &name));
    return rest;
}

/* Whether the row has figures, and all of them are 0. */
static bool has_no_weight(const Joined *table, const JoinedRow *row)
{
    bool has_zero = false;
    for (size_t run = 0; run < table->runs.count; run++)
        EACH (column, table->columns) {
            double number = joined_value(row, column, run).number;
            if (known(number) && number != 0)
                return false;
            has_zero |= number == 0;
        }
    return has_zero;
}

static bool fold_below(Joined *table, JoinedRow *parent, bool hides_rest)
{
    Pool *pool = table->page->pool;
    JoinedRows all = parent->inner, hidden = {0};
    bool is_cut = false;
    parent->inner.count = 0;
    EACH (row, all) {
        if ((*row)->is_shown) {
            parent->inner.items[parent->inner.count++] = *row;
            is_cut |= fold_below(table, *row, hides_rest) || (*row)->is_rest;
        } else {
            PUSH(pool, hidden, *row);
        }
    }
    if (hidden.count && !hides_rest) {
        JoinedRow *rest = rest_row(table, parent, hidden);
        if (!has_no_weight(table, rest))
            PUSH(pool, parent->inner, rest);
    }
    return is_cut || hidden.count;
}

bool joined_fold(Joined *table)
{
    bool hides_rest = true, is_cut = false;
    EACH (run, table->runs) {
        hides_rest &= run->grid->hides_rest;
        is_cut |= run->grid->is_cut;
    }
    return fold_below(table, &table->root, hides_rest) || is_cut;
}
