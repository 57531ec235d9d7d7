/* The Functions tab: function > loop > inner loop, with the spread of each over the threads. */
#include "render/blocks/grid.h"
#include "render/panels/by_thread.h"
#include "render/panels/call_trees.h"
#include "render/panels/code.h"
#include "render/tabs/pages.h"

enum {
    FUNCTION_ROWS = 100,
    LOOP_BUDGET = 300, /* rows for all functions together, the hottest first */
    LOOPS_IN_ONE = 12,
    DEEPEST = 8,
    OPEN_FUNCTIONS = 3,
    DETAILED_FUNCTIONS = 20,
    HOT_LINES = 8,
};

typedef struct {
    Page *page;
    Grid grid;
    const Functions *functions;
    LoopList *loops;  /* the outermost of each function */
    size_t loop_rows; /* that are not minor */
} Tree;

/* A row under the columns of the table `functions`, with nothing but a name and times. */
static Value *blank_cells(Tree *tree, Value name, double percent, double seconds)
{
    const Column *columns = tree->grid.columns;
    Value *cells = NEW_ARRAY(tree->page->pool, Value, columns_count(columns));
    for (size_t i = 0; columns[i].key; i++)
        cells[i] = NUMBER(MISSING);
    cells[0] = name;
    cells[column_index(columns, "self_percent")] = NUMBER(percent);
    cells[column_index(columns, "self_seconds")] = NUMBER(seconds);
    return cells;
}

static Row *add_loop(Tree *tree, const Loop *loop, int depth)
{
    Page *page = tree->page;
    const Column *columns = tree->grid.columns;
    Value *cells =
        blank_cells(tree, TEXT(loop_name(page, loop)), loop->total_percent, loop->total_seconds);
    cells[column_index(columns, "source")] = TEXT(loop->location);
    if (!loop->inner.count) { /* The spread is of its own time, so it fits only these loops. */
        cells[column_index(columns, "threads")] = NUMBER(loop->threads);
        cells[column_index(columns, "min_seconds")] = NUMBER(loop->min_seconds);
        cells[column_index(columns, "mean_seconds")] = NUMBER(loop->mean_seconds);
        cells[column_index(columns, "max_seconds")] = NUMBER(loop->max_seconds);
        cells[column_index(columns, "deviation_percent")] = NUMBER(loop->deviation_percent);
    }
    PUSH(page->pool, tree->grid.rows,
         (Row){.cells = cells,
               .depth = depth,
               .loop = loop,
               .link = loop_fragment(page, loop),
               .colour = "plain",
               .is_open = loop->total_percent >= 5});
    return &LAST(tree->grid.rows);
}

static void add_loops(Tree *tree, LoopList loops, int depth, bool is_in_minor_row)
{
    for (size_t i = 0; i < loops.count; i++) {
        bool is_minor = is_in_minor_row || i >= LOOPS_IN_ONE || tree->loop_rows >= LOOP_BUDGET;
        add_loop(tree, loops.items[i], depth)->is_minor = is_minor;
        tree->loop_rows += !is_minor;
        if (depth < DEEPEST)
            add_loops(tree, loops.items[i]->inner, depth + 1, is_minor);
    }
}

static LoopList *loops_by_function(Page *page, const Functions *functions)
{
    LoopList *lists = NEW_ARRAY(page->pool, LoopList, functions->all.count);
    const Loops *loops = loops_of(page->run);
    if (!loops || loops->source != functions->source)
        return lists;
    EACH (loop, loops->outermost)
        if ((*loop)->function)
            PUSH(page->pool, lists[(*loop)->function - functions->all.items], *loop);
    return lists;
}

static void add_functions(Tree *tree)
{
    Page *page = tree->page;
    Grid flat = function_grid(page, FUNCTION_ROWS);
    for (size_t i = 0; i < flat.rows.count; i++) {
        Row row = flat.rows.items[i];
        row.id = function_fragment(page, row.function);
        row.is_open = i < OPEN_FUNCTIONS && tree->loops[i].count && row.function->self_percent >= 5;
        PUSH(page->pool, tree->grid.rows, row);
        add_loops(tree, tree->loops[i], 1, row.is_minor);
    }
    pool_release(flat.rows.items);
}

static void add_lines(Page *page, Node *row, const Function *function)
{
    static const Column columns[] = {
        {"line", "Hot source lines", UNIT_CODE},
        {"percent", "Coverage", UNIT_PERCENT, "The share of the samples of the whole run.",
         FOLD_SUM},
        {"seconds", "Time", UNIT_SECONDS, .fold = FOLD_SUM},
        {NULL},
    };
    const Table *lines = table_of(page->run, &lines_table, function->id);
    Grid grid = grid_new(page, columns);
    grid.full_bar = function->self_percent;
    for (size_t i = 0; i < lines->rows.count; i++)
        grid_add(&grid, 0,
                 VALUES(TEXT(pool_printf(page->pool, "%s:%.0f", table_text(lines, i, "file"),
                                         table_number(lines, i, "line"))),
                        NUMBER(table_number(lines, i, "self_percent")),
                        NUMBER(table_number(lines, i, "self_seconds"))))
            ->is_minor = i >= HOT_LINES;
    if (grid.rows.count)
        grid_draw(&grid, row, "lines", "line percent* seconds");
}

static void add_details(Tree *tree)
{
    Page *page = tree->page;
    bool has_lines = run_source(page->run, "line_time") == tree->functions->source;
    for (size_t i = 0; i < tree->grid.rows.count; i++) {
        const Function *function = tree->grid.rows.items[i].function;
        if (!function || (function - tree->functions->all.items >= DETAILED_FUNCTIONS &&
                          !tree->grid.rows.items[i].is_named))
            continue;
        Node *row = grid_details(&tree->grid, i);
        if (has_lines)
            add_lines(page, row, function);
        add_callers_and_callees(page, row, function);
    }
}

static const char *layout_of(const Functions *functions)
{
    bool is_parallel = false;
    EACH (function, functions->all)
        is_parallel |=
            function->threads > 1 || (!known(function->threads) && known(function->max_seconds));
    if (is_parallel)
        return "name:source module self_percent* self_seconds+ total_percent threads min_seconds "
               "mean_seconds max_seconds+ deviation_percent";
    return "name:source module category self_percent* self_seconds total_percent samples";
}

static void draw(Page *page)
{
    const Functions *functions = functions_of(page->run);
    if (!functions)
        return;
    Tree tree = {page, grid_new(page, functions_table.columns), functions,
                 loops_by_function(page, functions)};
    tree.grid.is_tree = true;
    tree.grid.inner_rest = "loops.more";
    add_functions(&tree);
    Node *panel =
        add_panel(page, "function-tree", loops_of(page->run) ? "Functions and Loops" : "Functions",
                  WIDE, functions->source);
    grid_draw(&tree.grid, panel, "functions", layout_of(functions));
    add_details(&tree);
    add_function_spread(page, functions);
}

const PageSpec functions_page = {"functions", "Functions", draw};
