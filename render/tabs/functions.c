/* The Functions tab: function > loop > inner loop, with the spread of each over the threads. */
#include "render/blocks/grid.h"
#include "render/panels/by_thread.h"
#include "render/panels/code.h"
#include "render/panels/nests.h"
#include "render/tabs/pages.h"
#include "render/tabs/stacks.h"

enum {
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
    LoopList *loops;     /* the outermost of each function that has a row */
    LIST(size_t) places; /* of each function's row in the grid */
    size_t loop_rows;
} Tree;

static Value rest_name(Page *page, const char *key, size_t count)
{
    return TEXT(words_text(page->words, &(Phrase){key, {{"count", UNIT_COUNT, NUMBER(count)}}}));
}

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

static Row *add_cells(Tree *tree, int depth, const Value *cells)
{
    return grid_add(&tree->grid, depth, (Values){cells, columns_count(tree->grid.columns)});
}

static void add_loop(Tree *tree, Branch branch, int depth)
{
    Page *page = tree->page;
    const Loop *loop = branch.loop;
    const Column *columns = tree->grid.columns;
    Phrase alone = {"loop.alone", {{"id", UNIT_ID, NUMBER(loop->number)}}};
    const char *name = branch.is_alone ? words_text(page->words, &alone) : loop_name(page, loop);
    Value *cells = blank_cells(tree, TEXT(name), branch.percent, branch.seconds);
    cells[column_index(columns, "source")] = TEXT(loop->location);
    if (!loop->inner.count || branch.is_alone) { /* the spread is that of its own time */
        cells[column_index(columns, "threads")] = NUMBER(loop->threads);
        cells[column_index(columns, "min_seconds")] = NUMBER(loop->min_seconds);
        cells[column_index(columns, "mean_seconds")] = NUMBER(loop->mean_seconds);
        cells[column_index(columns, "max_seconds")] = NUMBER(loop->max_seconds);
        cells[column_index(columns, "deviation_percent")] = NUMBER(loop->deviation_percent);
    }
    Row *row = add_cells(tree, depth, cells);
    row->link = loop_link(page, loop);
    row->key = loop_key(page, loop);
    row->colour = "plain";
    row->is_open = branch.percent >= 5;
    tree->loop_rows++;
}

static void add_loops(Tree *tree, LoopList loops, int depth)
{
    Branches branches = branches_of(tree->page, loops);
    size_t shown = 0;
    for (; shown < branches.count && shown < LOOPS_IN_ONE && tree->loop_rows < LOOP_BUDGET;
         shown++) {
        Branch branch = branches.items[shown];
        add_loop(tree, branch, depth);
        if (depth < DEEPEST && !branch.is_alone)
            add_loops(tree, branch.loop->inner, depth + 1);
    }
    double percent = MISSING, seconds = MISSING;
    for (size_t i = shown; i < branches.count; i++) {
        percent = add_known(percent, branches.items[i].percent);
        seconds = add_known(seconds, branches.items[i].seconds);
    }
    Value name =
        rest_name(tree->page, shown ? "loops.more" : "loops.count", branches.count - shown);
    if (shown < branches.count)
        add_cells(tree, depth, blank_cells(tree, name, percent, seconds))->is_rest = true;
}

static LoopList *loops_by_function(Page *page, const Functions *functions)
{
    LoopList *lists = NEW_ARRAY(page->pool, LoopList, FUNCTION_ROWS + 1);
    const Loops *loops = loops_of(page->run);
    if (!loops || loops->source != functions->source)
        return lists;
    EACH (loop, loops->outermost) {
        const Function *function = (*loop)->function;
        if (function && function - functions->all.items <= FUNCTION_ROWS)
            PUSH(page->pool, lists[function - functions->all.items], *loop);
    }
    return lists;
}

static void add_functions(Tree *tree)
{
    Page *page = tree->page;
    Grid flat = grid_of(page, table_of(page->run, &functions_table, 0), FUNCTION_ROWS);
    for (size_t i = 0; i < flat.rows.count; i++) {
        Row *row = add_cells(tree, 0, flat.rows.items[i].cells);
        row->is_rest = flat.rows.items[i].is_rest;
        if (row->is_rest)
            return;
        const Function *function = &tree->functions->all.items[i];
        row->id = function_fragment(page, function);
        row->key = function_key(page, function);
        row->colour = category_colour(page, function->category);
        row->is_open = i < OPEN_FUNCTIONS && tree->loops[i].count && function->self_percent >= 5;
        PUSH(page->pool, tree->places, tree->grid.rows.count - 1);
        add_loops(tree, tree->loops[i], 1);
    }
}

static void add_lines(Page *page, Node *row, const Function *function)
{
    static const Column columns[] = {
        {"line", "Hot source lines", UNIT_CODE},
        {"percent", "Coverage", UNIT_PERCENT, "The share of the samples of the whole run."},
        {"seconds", "Time", UNIT_SECONDS},
        {NULL},
    };
    const Table *lines = table_of(page->run, &lines_table, function->id);
    Grid grid = grid_new(page, columns);
    grid.full_bar = function->self_percent;
    for (size_t i = 0; i < lines->rows.count && i < HOT_LINES; i++)
        grid_add(&grid, 0,
                 VALUES(TEXT(pool_printf(page->pool, "%s:%.0f", table_text(lines, i, "file"),
                                         table_number(lines, i, "line"))),
                        NUMBER(table_number(lines, i, "self_percent")),
                        NUMBER(table_number(lines, i, "self_seconds"))));
    if (grid.rows.count)
        grid_draw(&grid, row, "lines", "line percent* seconds");
}

static void add_details(Tree *tree)
{
    Page *page = tree->page;
    bool has_lines = run_source(page->run, "line_time") == tree->functions->source;
    for (size_t i = 0; i < tree->places.count && i < DETAILED_FUNCTIONS; i++) {
        Node *row = tree->grid.rows.items[tree->places.items[i]].node;
        const Function *function = &tree->functions->all.items[i];
        if (has_lines)
            add_lines(page, row, function);
        add_callers_and_callees(page, row, function);
    }
}

static const char *layout_of(const Page *page, const Functions *functions)
{
    bool is_parallel = false;
    EACH (function, functions->all)
        is_parallel |=
            function->threads > 1 || (!known(function->threads) && known(function->max_seconds));
    if (page->options->comparison) /* only the first few figures fit beside other runs */
        return "name:source module self_percent* self_seconds total_percent max_seconds threads "
               "min_seconds mean_seconds deviation_percent";
    if (is_parallel)
        return "name:source module self_percent* self_seconds total_percent threads min_seconds "
               "mean_seconds max_seconds deviation_percent";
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
    add_functions(&tree);
    Node *panel =
        add_panel(page, "function-tree", loops_of(page->run) ? "Functions and Loops" : "Functions",
                  WIDE, functions->source);
    grid_draw(&tree.grid, panel, "functions", layout_of(page, functions));
    add_details(&tree);
    add_function_spread(page, functions);
}

const PageSpec functions_page = {"functions", "Functions", draw};
