/* What other pages show of the call stacks. */
#ifndef RENDER_TABS_STACKS_H
#define RENDER_TABS_STACKS_H

#include "analysis/code/call_tree.h"
#include "render/page.h"

/* The tables of a function's callers and callees. Nothing, if its source has no stacks. */
void add_callers_and_callees(Page *page, Node *parent, const Function *function);

/* A call tree as rows that open. What it leaves out is summed in a row at each level. */
void add_top_down(Page *page, Node *parent, const Stacks *stacks, CallTree tree);
void add_bottom_up(Page *page, Node *parent, const Stacks *stacks, CallTree tree);

#endif
