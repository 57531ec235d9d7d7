#include "analysis/code/call_tree.h"

#include <limits.h>

#include "base/order.h"

/* Nodes below this share are never drawn, so they are not built. */
#define SMALLEST_SHARE 5e-4

/* How much each level of depth counts against a node, when a tree is cut. */
#define TOP_DOWN_FADE 1e-6
#define BOTTOM_UP_FADE 1.0

/* A bottom-up tree keeps this many hot functions, and this many callers of each node. */
enum { BUNCH_LIMIT = 20 };

/* A frame and a weight that it carries. */
typedef struct {
    size_t frame;
    double weight;

    /*
     * This breaks ties in weight. Bottom-up, it is the function's id, by which strands are grouped.
     */
    int64_t order;
} Strand;

typedef LIST(Strand) Strands;

typedef struct {
    Pool *pool, *scratch;
    const Stacks *stacks;
    TreeLimits limits;
    CallTree tree;
    CallVisitor *visit; /* If this is set, it receives the nodes, and none is cut or stored. */
    void *context;
} Builder;

static int by_order(const void *left, const void *right)
{
    const Strand *a = left, *b = right;
    return a->order != b->order ? COMPARE(a->order, b->order) : COMPARE(a->frame, b->frame);
}

static int by_falling_weight(const void *left, const void *right)
{
    const Strand *a = left, *b = right;
    return a->weight != b->weight ? COMPARE(b->weight, a->weight) : by_order(a, b);
}

/* Ranks a node for cutting. Depth counts against it, so that no node ranks above its parent. */
static double merit(double total, int depth, double fade)
{
    return total / (1 + fade * depth);
}

/* Returns the merit of the best node that exceeds the limit, or 0 if all fit. It sorts `merits`. */
static double first_merit_cut(const Builder *builder, double *merits, size_t count)
{
    if (count <= builder->limits.nodes)
        return 0;
    sort_rising(merits, count);
    return merits[count - 1 - builder->limits.nodes];
}

static CallTree finish(Builder *builder, double fade)
{
    LIST(double) merits = {0};
    EACH (node, builder->tree.nodes)
        PUSH(builder->scratch, merits, merit(node->total, node->depth, fade));
    double least = first_merit_cut(builder, merits.items, merits.count);
    size_t room_for_ties = builder->limits.nodes;
    EACH (each, merits)
        room_for_ties -= *each > least;
    CallTree tree = {.whole = builder->tree.whole};
    EACH (node, builder->tree.nodes) {
        double own = merit(node->total, node->depth, fade);
        bool takes_tie = own == least && room_for_ties > 0;
        room_for_ties -= takes_tie;
        if (takes_tie || own > least)
            PUSH(builder->pool, tree.nodes, *node);
    }
    pool_free(builder->scratch);
    return tree;
}

static double least_weight(const Builder *builder)
{
    if (builder->visit)
        return 0;
    return fmax(builder->limits.least_share, SMALLEST_SHARE) * builder->tree.whole;
}

/* Returns whether to go on to the nodes below this one. */
static bool add_node(Builder *builder, size_t frame, int depth, double total, double self)
{
    const StackFrame *at = &builder->stacks->frames.items[frame];
    CallNode node = {.function = at->function,
                     .category = at->category,
                     .is_inlined = at->is_inlined,
                     .depth = depth,
                     .total = total,
                     .self = self,
                     .visits = at->visits};
    if (builder->visit)
        return builder->visit(builder->context, &node, builder->tree.whole);
    PUSH(builder->scratch, builder->tree.nodes, node);
    return true;
}

static Builder whole_tree_builder(const Stacks *stacks, CallVisitor *visit, void *context)
{
    return (Builder){.scratch = pool_new(),
                     .stacks = stacks,
                     .limits = {.nodes = SIZE_MAX, .depth = INT_MAX},
                     .visit = visit,
                     .context = context};
}

static void descend(Builder *builder, Strands *const *children, const double *weights, size_t frame,
                    int depth)
{
    if (!children[frame])
        return;
    SORT(*children[frame], by_falling_weight);
    EACH (child, *children[frame]) {
        if (add_node(builder, child->frame, depth, child->weight, weights[child->frame]))
            descend(builder, children, weights, child->frame, depth + 1);
    }
}

/* Marks the frames that may survive finish(), so that no time is spent on building the others. */
static const bool *wanted_frames(const Builder *builder, const double *totals)
{
    const Stacks *stacks = builder->stacks;
    size_t count = stacks->frames.count;
    int *depths = NEW_ARRAY(builder->scratch, int, count);
    bool *is_wanted = NEW_ARRAY(builder->scratch, bool, count);
    LIST(double) merits = {0};
    double least = least_weight(builder);
    for (size_t i = 1; i < count; i++) {
        size_t parent = stacks->frames.items[i].parent;
        depths[i] = parent ? depths[parent] + 1 : 0;
        is_wanted[i] = totals[i] > least && depths[i] < builder->limits.depth;
        if (is_wanted[i])
            PUSH(builder->scratch, merits, merit(totals[i], depths[i], TOP_DOWN_FADE));
    }
    double least_merit = first_merit_cut(builder, merits.items, merits.count);
    for (size_t i = 1; i < count; i++)
        is_wanted[i] = is_wanted[i] && merit(totals[i], depths[i], TOP_DOWN_FADE) >= least_merit;
    return is_wanted;
}

static void build_top_down(Builder *builder, const double *weights)
{
    const Stacks *stacks = builder->stacks;
    const double *totals = stack_totals(builder->scratch, stacks, weights);
    Strands **children = NEW_ARRAY(builder->scratch, Strands *, stacks->frames.count);
    builder->tree.whole = totals[0];
    const bool *is_wanted = wanted_frames(builder, totals);
    for (size_t i = 1; i < stacks->frames.count; i++) {
        if (!is_wanted[i])
            continue;
        Strands **siblings = &children[stacks->frames.items[i].parent];
        *siblings = *siblings ? *siblings : NEW(builder->scratch, Strands);
        PUSH(builder->scratch, **siblings, (Strand){i, totals[i]});
    }
    descend(builder, children, weights, 0, 0);
}

CallTree top_down_tree(Pool *pool, const Stacks *stacks, const double *weights, TreeLimits limits)
{
    Builder builder = {.pool = pool, .scratch = pool_new(), .stacks = stacks, .limits = limits};
    build_top_down(&builder, weights);
    return finish(&builder, TOP_DOWN_FADE);
}

void top_down_walk(const Stacks *stacks, CallVisitor *visit, void *context)
{
    Builder builder = whole_tree_builder(stacks, visit, context);
    build_top_down(&builder, stacks->weights);
    pool_free(builder.scratch);
}

/* The strands whose current frames have the same function. They are adjacent in their list. */
typedef struct {
    Strand heaviest; /* the heaviest strand, with the weight of them all */
    Strands strands;
} Bunch;

static Bunch take_bunch(Strands *rest)
{
    Bunch bunch = {rest->items[0], {rest->items}};
    double weight = 0;
    for (; rest->count && rest->items->order == bunch.heaviest.order;
         rest->items++, rest->count--) {
        bunch.heaviest =
            rest->items->weight > bunch.heaviest.weight ? *rest->items : bunch.heaviest;
        weight += rest->items->weight;
        bunch.strands.count++;
    }
    bunch.heaviest.weight = weight;
    return bunch;
}

/*
 * Moves each strand up to its caller. Drops the strands that have none, and returns their weight.
 */
static double step_up(const Stacks *stacks, Strands *strands)
{
    double ended = 0;
    size_t kept = 0;
    for (size_t i = 0; i < strands->count; i++) {
        Strand strand = strands->items[i];
        strand.frame = stacks->frames.items[strand.frame].parent;
        if (strand.frame)
            strands->items[kept++] = strand;
        else
            ended += strand.weight;
    }
    strands->count = kept;
    return ended;
}

static void ascend(Builder *builder, Strands strands, int depth)
{
    if (depth >= builder->limits.depth)
        return;
    EACH (strand, strands)
        strand->order = builder->stacks->frames.items[strand->frame].function->id;
    SORT(strands, by_order);
    LIST(Bunch) bunches = {0};
    /* Direct callers tell most, so smaller ones are kept. */
    double least = least_weight(builder) / (depth == 1 ? 4 : 1);
    while (strands.count) {
        Bunch bunch = take_bunch(&strands);
        if (bunch.heaviest.weight > least)
            PUSH(builder->scratch, bunches, bunch);
    }
    /* A Bunch starts with a Strand, so the same comparison sorts it. */
    SORT(bunches, by_falling_weight);
    if (!builder->visit && bunches.count > BUNCH_LIMIT)
        bunches.count = BUNCH_LIMIT;
    EACH (bunch, bunches) {
        double ended = step_up(builder->stacks, &bunch->strands);
        if (add_node(builder, bunch->heaviest.frame, depth, bunch->heaviest.weight, ended))
            ascend(builder, bunch->strands, depth + 1);
    }
    pool_release(bunches.items);
}

static void build_bottom_up(Builder *builder, const double *weights)
{
    const Stacks *stacks = builder->stacks;
    Strands strands = {0};
    for (size_t i = 1; i < stacks->frames.count; i++)
        if (weights[i] > 0) {
            PUSH(builder->scratch, strands, (Strand){stack_host(stacks, i), weights[i]});
            builder->tree.whole += weights[i];
        }
    ascend(builder, strands, 0);
}

CallTree bottom_up_tree(Pool *pool, const Stacks *stacks, const double *weights, TreeLimits limits)
{
    Builder builder = {.pool = pool, .scratch = pool_new(), .stacks = stacks, .limits = limits};
    build_bottom_up(&builder, weights);
    return finish(&builder, BOTTOM_UP_FADE);
}

void bottom_up_walk(const Stacks *stacks, CallVisitor *visit, void *context)
{
    Builder builder = whole_tree_builder(stacks, visit, context);
    build_bottom_up(&builder, stacks->weights);
    pool_free(builder.scratch);
}
