/*
 * Joins the runs' tables into one. Columns and rows that do not fit remain in the runs' own tables,
 * which are in a collapsed section below it.
 */
#include "render/sides/merge.h"

#include "base/text.h"
#include "render/blocks/joined_draw.h"

enum {
    /* Separate tables are all shown at once up to this number of rows times runs. */
    STACK_ROOM = 100,

    CELL_LIMIT = 4000,
};

static Joined *join_grids(const Merge *merge, RunNodes matches)
{
    RunGrids grids = {0};
    EACH (match, matches)
        PUSH(merge->page->pool, grids,
             (RunGrid){.label = match->label, .grid = grid_at(match->node)});
    Joined *table = joined_of(merge->page, grids, merge->code);
    joined_pick(table);
    return table;
}

static size_t runs_with(const Joined *table, const JoinedRow *row)
{
    size_t count = 0;
    for (size_t run = 0; run < table->runs.count; run++)
        count += row->of_run[run] != NULL;
    return count;
}

/*
 * Tells whether a joined table would be mostly blank. That is so if the runs share no row, or
 * little more than the root of a tree.
 */
static bool share_few_rows(const Joined *table, JoinedRows rows)
{
    size_t shared = 0, shared_at_top = 0;
    EACH (row, rows) {
        bool is_shared = runs_with(table, *row) > 1;
        shared += is_shared;
        shared_at_top += is_shared && (*row)->parent == &table->root && !(*row)->is_rest;
    }
    return !shared_at_top || (table->root.inner.count == 1 && shared * 5 < rows.count * 3);
}

/* Gives the runs' own tables one scale for their bars. */
static void share_scale(const Joined *table, JoinedRows rows)
{
    double largest = 0, full_bar = 0;
    EACH (row, rows)
        largest = fmax(largest, (*row)->is_rest ? 0 : (*row)->size);
    EACH (run, table->runs)
        full_bar = fmax(full_bar, run->grid->full_bar > 0 ? run->grid->full_bar : largest);
    EACH (run, table->runs)
        run->grid->full_bar = full_bar;
}

static void share_colours(const Merge *merge, const Joined *table, JoinedRows rows)
{
    EACH (row, rows)
        for (size_t run = 0; run < table->runs.count; run++) {
            Row *own = (*row)->of_run[run];
            const char *name = joined_value(*row, table->columns.items, run).text;
            if (own)
                own->colour = common_colour(merge->colours, name, own->colour);
        }
}

static size_t cells_in_row(const Joined *table)
{
    size_t count = 0;
    EACH (column, table->columns)
        count += column->showing == SHOW_BY_RUN ? column->run_count : column->showing == SHOW_ONCE;
    return count;
}

/* The joined row takes the runs' fragments and details, so their own tables do not repeat them. */
static void take_over_row(const Merge *merge, const JoinedRow *row, RunNodes matches)
{
    Pool *pool = merge->page->pool;
    RunNodes details = {0};
    for (size_t run = 0; run < matches.count; run++) {
        Row *own = row->of_run[run];
        RunNode match = matches.items[run];
        if (!own)
            continue;
        inherit_fragment(pool, row->node,
                         fragment_with(pool, own->id, grid_at(match.node)->fragment_suffix));
        match.node = own->details;
        if (own->details)
            PUSH(pool, details, match);
        own->id = NULL;
        own->details = NULL;
    }
    merge->join_blocks(merge, row->node, details);
}

/* A run gets no column for a figure that it lacks altogether, so this adds a note that says so. */
static void explain_lacking_columns(Page *page, Node *parent, const Joined *table)
{
    Interner lists = {.pool = page->pool};
    LIST(Text) labels = {0}; /* the labels of the runs that lack each list of headings */
    for (size_t run = 0; run < table->runs.count; run++) {
        Text headings = text_new(page->pool);
        EACH (column, table->columns)
            if (column->showing == SHOW_BY_RUN && column->of_run[run].value == NOT_FOUND)
                text_join(&headings, ", ", column->column->heading);
        if (!headings.length)
            continue;
        size_t list = intern(&lists, text_span(&headings));
        if (list == labels.count)
            PUSH(page->pool, labels, text_new(page->pool));
        text_join(&labels.items[list], ", ", table->runs.items[run].label);
    }
    for (size_t list = 0; list < labels.count; list++)
        add_missing(page, parent,
                    (Message){"sides.lacks-columns",
                              {{"runs", UNIT_TEXT, TEXT(labels.items[list].data)},
                               {"columns", UNIT_TEXT, TEXT(lists.keys.items[list].at)}}});
}

void join_tables(const Merge *merge, Node *parent, RunNodes matches)
{
    Page *page = merge->page;
    Joined *table = join_grids(merge, matches);
    JoinedRows rows = joined_shown(table);
    share_scale(table, rows);
    share_colours(merge, table, rows);
    if (share_few_rows(table, rows)) {
        if (rows.count * matches.count <= STACK_ROOM)
            set_apart(parent, matches, IN_ROWS);
        else
            set_in_views(parent, matches);
        return;
    }
    bool has_all_columns = choose_columns(table);
    if (!has_all_columns) /* The runs' own tables then follow, and still have those rows. */
        joined_drop_blank_rows(table);
    bool lacks_rows = joined_limit(table, CELL_LIMIT / (cells_in_row(table) + 1));
    joined_draw(table, parent);
    rows = joined_shown(table);
    EACH (row, rows)
        take_over_row(merge, *row, matches);
    explain_lacking_columns(page, parent, table);
    if (lacks_rows)
        add_note(page, parent, (Message){"sides.dropped"});
    if (lacks_rows || !has_all_columns)
        set_in_views(add_fold(parent, words_text(page->words, &(Message){"sides.own"})), matches);
}

bool tables_are_equal(const Merge *merge, RunNodes matches)
{
    const Joined *table = join_grids(merge, matches);
    JoinedRows rows = joined_shown(table);
    EACH (row, rows)
        EACH (column, table->columns)
            if (runs_with(table, *row) < matches.count || !joined_agree(table, *row, column))
                return false;
    return true;
}
