/*
 * The Functions tab: a tree of functions and their loops, with the spread of each over the threads.
 */
#include "analysis/code/functions.h"
#include "base/order.h"
#include "render/panels/by_thread.h"
#include "render/panels/call_trees.h"
#include "render/panels/code.h"
#include "render/panels/hotspots.h"
#include "render/panels/instrumented.h"
#include "render/tabs/pages.h"

enum {
    FUNCTION_ROWS = 100,

    /* The most rows of loops in all functions together, given to the hottest first. */
    LOOP_BUDGET = 300,

    LOOPS_IN_ONE = 12,
    MEMBER_ROWS = 8,
    DEEPEST = 8,
    OPEN_FUNCTIONS = 3,
    DETAILED_FUNCTIONS = 20,
    HOT_LINES = 8,
    HEAVY_CALLERS = 100,
};

/* A function is heavy if it has this share of the profile, with its callees. */
#define HEAVY_PERCENT 1.0

typedef struct {
    Page *page;
    Grid grid;
    const Hotspots *hotspots;
    LoopList *loops;      /* the outermost loops of each function */
    size_t loop_rows;     /* the number of rows of loops that are not minor */
    size_t opened;        /* the number of functions that start open */
    double heavy_percent; /* see least_heavy_percent() */
} Tree;

/*
 * Returns the share, with callees, that makes a function heavy. A heavy function is shown and can
 * be opened, however little self time it has. Deep stacks raise the share, so that the page stays
 * small.
 */
static double least_heavy_percent(Page *page, const Functions *functions)
{
    LIST(double) percents = {0};
    EACH (function, functions->all)
        if (function->total_percent > HEAVY_PERCENT)
            PUSH(page->pool, percents, function->total_percent);
    if (percents.count <= HEAVY_CALLERS)
        return HEAVY_PERCENT;
    return percents.items[order_falling(page->pool, percents.items, percents.count)[HEAVY_CALLERS]];
}

static bool is_heavy(const Tree *tree, const Function *function)
{
    return function && function->total_percent > tree->heavy_percent;
}

/* Whether the profile has the function only because it is on the call stack of others. */
static bool is_only_caller(const Tree *tree, const Hotspot *hotspot)
{
    return tree->hotspots->functions->stacks && hotspot->function && hotspot->self_percent == 0 &&
           !(hotspot->seconds > 0) && !(hotspot->function->visits > 0);
}

static Row *add_loop(Tree *tree, const Loop *loop, int depth)
{
    Page *page = tree->page;
    const Column *columns = tree->grid.columns;
    Value *cells = NEW_ARRAY(page->pool, Value, columns_count(columns));
    for (size_t i = 0; columns[i].key; i++)
        cells[i] = NUMBER(MISSING);
    cells[0] = TEXT(loop_name(page, loop));
    cells[column_index(columns, "seconds")] = NUMBER(loop_nest_seconds(loop));
    cells[column_index(columns, "self_percent")] = NUMBER(loop->total_percent);
    cells[column_index(columns, "self_seconds")] = NUMBER(loop->total_seconds);
    cells[column_index(columns, "source")] = TEXT(loop->location);
    /*
     * The spread is that of the loop's self time, so it fits the row only if there are no inner
     * loops.
     */
    if (!loop->inner.count) {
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

static void add_hotspot(Tree *tree, const Hotspot *hotspot, const Hotspot *group, bool is_minor)
{
    Row *row = add_hotspot_row(&tree->grid, hotspot, group);
    row->id = hotspot_fragment(tree->page, hotspot);
    is_minor |= is_only_caller(tree, hotspot);
    row->is_minor = is_minor && !(hotspot->is_main_place && is_heavy(tree, hotspot->function));
    if (hotspot->function && hotspot->is_main_place) {
        LoopList loops = tree->loops[hotspot->function - tree->hotspots->functions->all.items];
        row->is_open = loops.count && hotspot->self_percent >= 5 && tree->opened++ < OPEN_FUNCTIONS;
        add_loops(tree, loops, row->depth + 1, is_minor);
    }
    for (size_t i = 0; i < hotspot->members.count; i++)
        add_hotspot(tree, hotspot->members.items[i], hotspot, is_minor || i >= MEMBER_ROWS);
}

static void add_lines(Page *page, Node *row, const Function *function)
{
    static const Column columns[] = {
        {"line", "Hot source lines", UNIT_CODE},
        {"percent", "Coverage", UNIT_PERCENT, COVERAGE_HELP, FOLD_SUM},
        {"seconds", "Time", UNIT_SECONDS, .fold = FOLD_SUM},
        {NULL},
    };
    const Table *lines = table_of(page->run, &lines_table, function->id);
    Grid grid = grid_new(page, columns);
    grid.full_bar = function->self_percent;
    grid.hides_zeros = true;
    for (size_t i = 0; i < lines->rows.count; i++)
        grid_add(&grid, 0,
                 VALUES(TEXT(pool_printf(page->pool, "%s:%.0f", table_text(lines, i, "file"),
                                         table_number(lines, i, "line"))),
                        NUMBER(table_number(lines, i, "self_percent")),
                        NUMBER(table_number(lines, i, "self_seconds"))))
            ->is_minor = i >= HOT_LINES;
    if (grid.rows.count)
        grid_draw(&grid, row, "lines",
                  hotspots_of(page->run)->is_uneven ? "line percent*" : "line percent* seconds");
}

/*
 * Adds source lines, callers and callees to the functions that matter. Those are the longest by
 * time, the hottest by coverage, which may be inside groups, the heavy ones, and those that a
 * finding names.
 */
static void add_details(Tree *tree)
{
    Page *page = tree->page;
    const Functions *functions = tree->hotspots->functions;
    bool has_lines = lines_source(page->run) == functions->source;
    for (size_t i = 0, outermost = 0; i < tree->grid.rows.count; i++) {
        const Row *row = &tree->grid.rows.items[i];
        bool is_long = !row->depth && outermost++ < DETAILED_FUNCTIONS;
        if (!row->function || !row->id)
            continue;
        if (!is_long && !row->is_named && !is_heavy(tree, row->function) &&
            row->function - functions->all.items >= DETAILED_FUNCTIONS)
            continue;
        Node *details = grid_details(&tree->grid, i);
        if (has_lines)
            add_lines(page, details, row->function);
        add_callers_and_callees(page, details, row->function);
    }
}

static const char *layout_of(Page *page, const Hotspots *hotspots)
{
    /* Users of Score-P or TAU do not look for ONE View's figure, so it is left out for them. */
    bool is_summed = known(hotspots->functions->all.items[0].summed_seconds);
    bool is_parallel = false;
    EACH (function, hotspots->functions->all)
        is_parallel |=
            function->threads > 1 || (!known(function->threads) && known(function->max_seconds));
    if (!is_parallel)
        return pool_printf(page->pool,
                           "name:source module category %s total_percent samples visits",
                           hotspot_figures(hotspots));
    return pool_printf(page->pool,
                       "name:source module %s%s %stotal_percent threads min_seconds mean_seconds "
                       "deviation_percent visits",
                       hotspot_figures(hotspots), hotspots->has_seconds ? "+" : "",
                       hotspots->is_uneven && !is_summed ? "self_seconds " : "");
}

static void draw(Page *page)
{
    const Hotspots *hotspots = hotspots_of(page->run);
    if (!hotspots)
        return;
    const Functions *functions = hotspots->functions;
    Tree tree = {.page = page,
                 .grid = hotspot_grid(page, hotspots),
                 .hotspots = hotspots,
                 .loops = loops_by_function(page, functions),
                 .heavy_percent = least_heavy_percent(page, functions)};
    tree.grid.is_tree = true;
    tree.grid.inner_rest = functions->stacks ? NULL : "loops.more";
    for (size_t i = 0; i < hotspots->all.count; i++)
        add_hotspot(&tree, hotspots->all.items[i], NULL, i >= FUNCTION_ROWS);
    Node *panel =
        add_panel(page, "function-tree", loops_of(page->run) ? "Functions and Loops" : "Functions",
                  WIDE, functions->source);
    grid_draw(&tree.grid, panel, "functions", layout_of(page, hotspots));
    add_details(&tree);
    add_function_spread(page, hotspots);
    add_tiny_functions(page);
}

const PageSpec functions_page = {"functions", "Functions", draw};
