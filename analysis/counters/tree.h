/* The trees of trees.tsv, filled in with what was counted. */
#ifndef ANALYSIS_COUNTERS_TREE_H
#define ANALYSIS_COUNTERS_TREE_H

#include "analysis/counters/quantities.h"

typedef struct {
    const TreeLine *line;
    Quantity quantity;

    /*
     * The node's share of the root and of its parent. Each is MISSING if that whole is only a lower
     * bound.
     */
    double percent, parent_percent;

    bool has_known_part;
} CounterNode;

/* Each node is followed by its children. */
typedef LIST(CounterNode) CounterTree;
typedef LIST(CounterTree) CounterTrees;

/*
 * Returns the trees in which more than the root is known. A node that was not counted is the sum of
 * its children, or its parent minus its siblings. That remainder can be negative if the counters
 * were multiplexed or come from different executions. The run owns the trees.
 */
CounterTrees counter_trees(Run *run, Quantities *quantities);

/*
 * Returns "measured", "derived", "partial" or "absent", or "inconsistent" for a negative remainder.
 */
const char *node_basis(const CounterNode *node);

#endif
