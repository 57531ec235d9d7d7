/* The panels of the Balance tab that list nodes and ranks. */
#ifndef RENDER_PANELS_NODES_H
#define RENDER_PANELS_NODES_H

#include "analysis/time/balance.h"
#include "render/page.h"

/* Adds the panels of memory and of switch traffic by node, each only if it was measured. */
void add_node_panels(Page *page, const Balance *balance);

/*
 * Adds the table of ranks. If there are many, it shows those that computed longest and shortest,
 * and those that the user asked for.
 */
void add_rank_table(Page *page, const Balance *balance);

/* Adds a note if the source's host names were truncated, which can merge nodes. */
void note_cut_hosts(Page *page, Node *panel, const Source *source);

#endif
