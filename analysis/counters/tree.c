#include "analysis/counters/tree.h"

static bool is_whole(const CounterNode *node)
{
    return node->quantity.basis > BASIS_PARTIAL;
}

/* Returns the node's next child, or its first if `child` is NULL. Returns NULL after the last. */
static CounterNode *next_child(CounterTree tree, CounterNode *node, CounterNode *child)
{
    for (child = child ? child + 1 : node + 1; child < tree.items + tree.count; child++)
        if (child->line->depth <= node->line->depth + 1)
            return child->line->depth > node->line->depth ? child : NULL;
    return NULL;
}

typedef struct {
    double sum;
    size_t gaps;      /* the number of children that are absent or partial */
    CounterNode *gap; /* the last of those children */
} Family;

static Family family_of(CounterTree tree, CounterNode *node)
{
    Family family = {MISSING};
    for (CounterNode *child = NULL; (child = next_child(tree, node, child));) {
        family.sum = add_known(family.sum, child->quantity.value);
        if (!is_whole(child)) {
            family.gaps++;
            family.gap = child;
        }
    }
    return family;
}

static void sum_upwards(CounterTree tree)
{
    for (size_t i = tree.count; i-- > 0;) {
        CounterNode *node = &tree.items[i];
        Family family = family_of(tree, node);
        node->has_known_part = known(family.sum);
        if (!is_whole(node) && node->has_known_part)
            node->quantity = (Quantity){family.sum, family.gaps ? BASIS_PARTIAL : BASIS_DERIVED};
    }
}

static void subtract_downwards(CounterTree tree)
{
    EACH (node, tree) {
        if (!is_whole(node))
            continue;
        Family family = family_of(tree, node);
        CounterNode *gap = family.gap;
        if (gap && known(family.sum) && (family.gaps == 1 || same(gap->line->key, "rest"))) {
            double siblings = family.sum - known_or(gap->quantity.value, 0);
            gap->quantity = (Quantity){node->quantity.value - siblings, BASIS_DERIVED};
        }
        for (CounterNode *child = NULL; (child = next_child(tree, node, child));)
            child->parent_percent = 100 * ratio(child->quantity.value, node->quantity.value);
    }
}

/* Fills in the nodes that were not counted. Returns false if only the root is known. */
static bool complete(CounterTree tree)
{
    sum_upwards(tree);
    subtract_downwards(tree);
    if (is_whole(tree.items))
        EACH (node, tree)
            node->percent = 100 * ratio(node->quantity.value, tree.items->quantity.value);
    return tree.items->has_known_part;
}

CounterTrees counter_trees(Run *run, Quantities *quantities)
{
    const CounterModel *model = counter_model(run);
    CounterTrees trees = {0};
    CounterTree tree = {0};
    EACH (line, model->trees) {
        PUSH(run->pool, tree,
             (CounterNode){line, quantity_of(quantities, line->key), MISSING, MISSING});
        if (line < &LAST(model->trees) && line[1].depth)
            continue;
        if (complete(tree))
            PUSH(run->pool, trees, tree);
        tree = (CounterTree){0};
    }
    return trees;
}

const char *node_basis(const CounterNode *node)
{
    static const char *const names[] = {"absent", "partial", "derived", "measured"};
    return node->quantity.value < 0 ? "inconsistent" : names[node->quantity.basis];
}
