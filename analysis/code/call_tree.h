/* Call stacks as trees to draw: from the callers down, or from the hot functions up. */
#ifndef ANALYSIS_CODE_CALL_TREE_H
#define ANALYSIS_CODE_CALL_TREE_H

#include "analysis/code/stacks.h"

typedef struct {
    const Function *function;
    Category category; /* that holds most of a hot function's time; else the frame's */
    bool is_inlined;
    int depth;    /* from 0 */
    double total; /* top-down: with callees. Bottom-up: the self time that came this way */
    double self;  /* the part of the total whose stacks go no further */
} CallNode;

typedef struct {
    LIST(CallNode) nodes; /* each followed by those below it, the heaviest first */
    double whole;
} CallTree;

/* A tree keeps its heaviest nodes. */
typedef struct {
    size_t nodes;
    int depth;
    double least_share; /* of the whole, taken as at least 0.0005 */
} TreeLimits;

/* `weights` are by frame, as Stacks.weights. */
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
