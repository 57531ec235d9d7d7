/* Call trees, and a function's callers and callees, as tables. */
#ifndef RENDER_PANELS_CALL_TREES_H
#define RENDER_PANELS_CALL_TREES_H

#include "analysis/code/call_tree.h"
#include "render/page.h"

/* Adds the tables of a function's callers and callees, if its source has call stacks. */
void add_callers_and_callees(Page *page, Node *parent, const Function *function);

/*
 * These add a call tree as rows that open. At each level, one row sums up what the tree leaves out.
 */
void add_top_down(Page *page, Node *parent, const Stacks *stacks, CallTree tree);
void add_bottom_up(Page *page, Node *parent, const Stacks *stacks, CallTree tree);

#endif
