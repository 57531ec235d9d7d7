#include "analysis/compare/common_tree.h"

#include "analysis/code/stacks.h"
#include "analysis/compare/code_match.h"

typedef struct {
    Pool *pool;
    Interner names;
    Interner paths; /* The paths to keep, each as its parent path and the name of its function. */
    LIST(size_t) parents; /* The number of the current path at each depth. */
    CallTree tree;
} Selection;

static const void *cut_alone(Run *run, const void *subject, int64_t direction)
{
    const TreeLimits *limits = subject;
    const Stacks *stacks = stacks_of(run);
    CallTree *tree = NEW(run->pool, CallTree);
    if (stacks && direction == TREE_TOP_DOWN)
        *tree = top_down_tree(run->pool, stacks, stacks->weights, *limits);
    else if (stacks)
        *tree = bottom_up_tree(run->pool, stacks, stacks->weights, *limits);
    return tree;
}

/*
 * Makes the node's path the current one, and returns whether it is kept. With `keep`, it is kept
 * from now on. Nodes must come in the order of CallTree.nodes.
 */
static bool enter(Selection *selection, const CallNode *node, bool keep)
{
    const char *name = frame_key(selection->pool, node->function);
    selection->parents.count = (size_t)node->depth;
    const size_t key[] = {node->depth ? LAST(selection->parents) : NOT_FOUND,
                          intern(&selection->names, span_of(name))};
    size_t path =
        keep ? intern(&selection->paths, KEY(key)) : intern_find(&selection->paths, KEY(key));
    PUSH(selection->pool, selection->parents, path);
    return path != NOT_FOUND;
}

static bool add_if_kept(void *context, const CallNode *node, double whole)
{
    Selection *selection = context;
    selection->tree.whole = whole;
    if (!enter(selection, node, false))
        return false;
    PUSH(selection->pool, selection->tree.nodes, *node);
    return true;
}

CallTree common_call_tree(Pool *pool, Run *run, Runs runs, TreeDirection direction,
                          const TreeLimits *limits)
{
    if (runs.count < 2)
        return *(const CallTree *)run_memo(run, cut_alone, limits, direction);
    Selection selection = {.pool = pool, .names = {.pool = pool}, .paths = {.pool = pool}};
    EACH (each, runs) {
        const CallTree *tree = run_memo(*each, cut_alone, limits, direction);
        EACH (node, tree->nodes)
            enter(&selection, node, true);
    }
    if (direction == TREE_TOP_DOWN)
        top_down_walk(stacks_of(run), add_if_kept, &selection);
    else
        bottom_up_walk(stacks_of(run), add_if_kept, &selection);
    return selection.tree;
}
