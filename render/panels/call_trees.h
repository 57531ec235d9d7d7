/* Call trees, and a function's callers and callees, as tables. */
#ifndef RENDER_PANELS_CALL_TREES_H
#define RENDER_PANELS_CALL_TREES_H

#include "analysis/code/call_tree.h"
#include "render/page.h"

/* The tables of a function's callers and callees. Nothing, if its source has no stacks. */
void add_callers_and_callees(Page *page, Node *parent, const Function *function);

/* A call tree as rows that open. What it leaves out is summed in a row at each level. */
void add_top_down(Page *page, Node *parent, const Stacks *stacks, CallTree tree);
void add_bottom_up(Page *page, Node *parent, const Stacks *stacks, CallTree tree);

#endif
