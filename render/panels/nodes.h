/* The panels of the Balance tab that list nodes and ranks. */
#ifndef RENDER_PANELS_NODES_H
#define RENDER_PANELS_NODES_H

#include "analysis/time/balance.h"
#include "render/page.h"

/* Memory and switch traffic by node, largest first; each only if it was measured. */
void add_node_panels(Page *page, const Balance *balance);

/* Every rank; of many, those that computed longest and shortest, and those that were asked for. */
void add_rank_table(Page *page, const Balance *balance);

/* Says so if the source's host names were cut, which can merge nodes. */
void note_cut_hosts(Page *page, Node *panel, const Source *source);

#endif
