/*
 * Cuts the call trees of several runs alike. A whole tree is too large to hand to a page, and
 * cutting each run by itself would drop the small figure of a call that is large in another run.
 */
#ifndef ANALYSIS_COMPARE_COMMON_TREE_H
#define ANALYSIS_COMPARE_COMMON_TREE_H

#include "analysis/code/call_tree.h"

typedef enum { TREE_TOP_DOWN, TREE_BOTTOM_UP } TreeDirection;

/*
 * The call tree of `run`, which must have stacks and be one of `runs`. It keeps each call that is
 * within the limits in at least one of the runs. `limits` must outlive the runs, because their
 * trees are remembered by its address. The pool owns the result.
 */
CallTree common_call_tree(Pool *pool, Run *run, Runs runs, TreeDirection direction,
                          const TreeLimits *limits);

#endif
