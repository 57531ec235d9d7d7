#include "render/panels/call_trees.h"

#include "analysis/code/call_tree_tables.h"
#include "analysis/code/neighbours.h"
#include "render/blocks/grid.h"

enum { NEIGHBOUR_LIMIT = 6, OPEN_DEPTH = 14 };

/*
 * A caller or callee with less than this share of a function's calls is folded into the last
 * row.
 */
#define LEAST_NEIGHBOUR 0.02

#define OPEN_SHARE 0.2 /* A top-down row starts open if it has this share of the whole. */

/* The rest of a level gets a row only if it has this share of the whole. */
#define LEAST_REST 0.001

typedef struct {
    Grid grid;
    const Stacks *stacks;
    CallTree tree;
    bool is_top_down;
} Drawing;

static const char *say(Page *page, const char *key)
{
    return words_text(page->words, &(Message){key});
}

static Row *add_row(Drawing *drawing, int depth, const char *name, const char *module, double total,
                    double self, double visits)
{
    double whole = drawing->tree.whole;
    return grid_add(&drawing->grid, depth,
                    VALUES(TEXT(name), TEXT(module), NUMBER(depth),
                           NUMBER(100 * ratio(total, whole)),
                           NUMBER(total * drawing->stacks->seconds_per_weight),
                           NUMBER(100 * ratio(self, whole)), NUMBER(visits)));
}

/*
 * Adds the sibling nodes from the index `next` on, with all nodes below them. `weight` is the time
 * that the siblings share. Returns the index of the node after them.
 */
static size_t add_level(Drawing *drawing, size_t next, int depth, double weight)
{
    Page *page = drawing->grid.page;
    size_t first = next;
    double rest = weight;
    while (next < drawing->tree.nodes.count && drawing->tree.nodes.items[next].depth == depth) {
        const CallNode *node = &drawing->tree.nodes.items[next];
        const char *module =
            node->is_inlined ? say(page, "stacks.inlined") : node->function->module;
        Row *row = add_row(drawing, depth, node->function->name, module, node->total, node->self,
                           node->visits);
        row->function = node->function;
        row->colour = category_name(node->category);
        row->is_open = drawing->is_top_down && depth < OPEN_DEPTH &&
                       node->total >= OPEN_SHARE * drawing->tree.whole;
        rest -= node->total;
        next = add_level(drawing, next + 1, depth + 1, node->total - node->self);
    }
    if (rest > LEAST_REST * drawing->tree.whole && (next > first || drawing->is_top_down)) {
        const char *key = drawing->is_top_down ? "stacks.other-calls"
                          : depth              ? "stacks.other-callers"
                                               : "stacks.other-functions";
        add_row(drawing, depth, say(page, key), NULL, rest, MISSING, MISSING)->is_rest = true;
    }
    return next;
}

void add_top_down(Page *page, Node *parent, const Stacks *stacks, CallTree tree)
{
    Drawing drawing = {grid_new(page, top_down_table.columns), stacks, tree, true};
    drawing.grid.full_bar = 100;
    add_level(&drawing, 0, 0, tree.whole);
    grid_draw(&drawing.grid, parent, "top_down",
              "name module percent* cpu_seconds self_percent visits");
}

void add_bottom_up(Page *page, Node *parent, const Stacks *stacks, CallTree tree)
{
    Drawing drawing = {grid_new(page, bottom_up_table.columns), stacks, tree, false};
    add_level(&drawing, 0, 0, tree.whole);
    grid_draw(&drawing.grid, parent, "bottom_up", "name module percent* cpu_seconds");
}

static void add_neighbours(Page *page, Node *parent, const Stacks *stacks, Neighbours neighbours,
                           const char *name, const char *heading)
{
    if (!neighbours.count || (neighbours.count == 1 && !neighbours.items[0].function))
        return;
    const Column columns[] = {
        {"name", heading, UNIT_CODE},
        {"module", "Module", UNIT_CODE},
        {"percent", "Coverage", UNIT_PERCENT,
         "The share of the whole profile that went through this call.", FOLD_SUM},
        {NULL},
    };
    Grid grid = grid_new(page, columns);
    double scale = 100 / stacks->totals[0], all = 0;
    EACH (neighbour, neighbours)
        all += neighbour->weight;
    EACH (neighbour, neighbours) {
        const Function *function = neighbour->function;
        Row *row = grid_add(&grid, 0,
                            VALUES(TEXT(function ? function->name : say(page, "stacks.no-caller")),
                                   TEXT(function ? function->module : NULL),
                                   NUMBER(scale * neighbour->weight)));
        row->function = function;
        row->is_minor =
            grid.rows.count > NEIGHBOUR_LIMIT || neighbour->weight < LEAST_NEIGHBOUR * all;
        row->colour = function ? function->category : NULL;
    }
    grid_draw(&grid, parent, name, "name module percent*");
}

void add_callers_and_callees(Page *page, Node *parent, const Function *function)
{
    const Stacks *stacks = stacks_of(page->run);
    if (!stacks || function_find(functions_in(page->run, stacks->source), function->id) != function)
        return;
    add_neighbours(page, parent, stacks, callers_of(page->run, stacks, function), "callers",
                   "Called by");
    add_neighbours(page, parent, stacks, callees_of(page->run, stacks, function), "callees",
                   "Calls");
}
