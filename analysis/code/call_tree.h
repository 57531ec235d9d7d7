/* Call stacks as trees to draw: from the callers down, or from the hot functions up. */
#ifndef ANALYSIS_CODE_CALL_TREE_H
#define ANALYSIS_CODE_CALL_TREE_H

#include "analysis/code/stacks.h"

typedef struct {
    const Function *function;

    /*
     * The category of the frame. Bottom-up, it is that of the heaviest of the frames that the node
     * merges.
     */
    Category category;

    bool is_inlined;
    int depth; /* from 0 */

    /*
     * Top-down, this is the weight with callees. Bottom-up, it is the self weight that came through
     * these callers.
     */
    double total;

    double self; /* the part of the total whose stacks go no further */

    double visits; /* those of the frame, which describe only a top-down node; may be MISSING */
} CallNode;

typedef struct {
    LIST(CallNode) nodes; /* Each node is followed by those below it, the heaviest first. */
    double whole;
} CallTree;

/* A tree is cut to its heaviest nodes within these limits. */
typedef struct {
    size_t nodes;
    int depth;
    double least_share; /* A node needs this share of the whole, and never less than 0.0005. */
} TreeLimits;

/* `weights` has an entry for each frame, like Stacks.weights. The pool owns the result. */
CallTree top_down_tree(Pool *pool, const Stacks *stacks, const double *weights, TreeLimits limits);
CallTree bottom_up_tree(Pool *pool, const Stacks *stacks, const double *weights, TreeLimits limits);

/*
 * Receives a node, which is valid only during the call, and the weight of the whole tree. It
 * returns false to skip the nodes below that one.
 */
typedef bool CallVisitor(void *context, const CallNode *node, double whole);

/* These visit every node of the run's tree, however small, in the order of CallTree.nodes. */
void top_down_walk(const Stacks *stacks, CallVisitor *visit, void *context);
void bottom_up_walk(const Stacks *stacks, CallVisitor *visit, void *context);

#endif
