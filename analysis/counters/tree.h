/* The trees of trees.tsv, filled in from what was counted. */
#ifndef ANALYSIS_COUNTERS_TREE_H
#define ANALYSIS_COUNTERS_TREE_H

#include "analysis/counters/quantities.h"

typedef struct {
    const TreeLine *line;
    Quantity quantity;
    double percent, parent_percent; /* missing where that whole is only a lower bound */
    bool has_known_part;
} CounterNode;

/* Each node is followed by its children. */
typedef LIST(CounterNode) CounterTree;
typedef LIST(CounterTree) CounterTrees;

/*
 * Those that have more than a root. A node that was not counted is the sum of its children, or
 * what its siblings leave of its parent. That can be negative, where counters took turns or come
 * from different executions. The run owns them.
 */
CounterTrees counter_trees(Run *run, Quantities *quantities);

/* "measured", "derived", "partial" or "absent"; and "inconsistent" for a negative remainder. */
const char *node_basis(const CounterNode *node);

#endif
