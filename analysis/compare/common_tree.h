/*
 * Prunes the call trees of several runs to the same set of calls. A whole tree is too large for a
 * page. If each run were pruned by itself, a call that is large in one run and small in another
 * would lose its small figure.
 */
#ifndef ANALYSIS_COMPARE_COMMON_TREE_H
#define ANALYSIS_COMPARE_COMMON_TREE_H

#include "analysis/code/call_tree.h"

typedef enum { TREE_TOP_DOWN, TREE_BOTTOM_UP } TreeDirection;

/*
 * The call tree of `run`, which must have stacks and be one of `runs`. It keeps each call that is
 * within the limits in at least one of the runs. `limits` must outlive the runs, because its
 * address is the key under which their trees are cached. The pool owns the result.
 */
CallTree common_call_tree(Pool *pool, Run *run, Runs runs, TreeDirection direction,
                          const TreeLimits *limits);

#endif
