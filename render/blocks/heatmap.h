/* A square map of ranks against peers, drawn as one path for each shade. */
#ifndef RENDER_BLOCKS_HEATMAP_H
#define RENDER_BLOCKS_HEATMAP_H

#include "render/page.h"

typedef struct {
    const char *title;
    Unit unit;
    size_t side;           /* cells */
    double ranks_per_cell; /* along a side */
    double ranks;
    const double *values;   /* row by row; a row is a rank, and a column its peer */
    const bool *is_unknown; /* unless NULL, by row: none of its ranks logged its traffic */
} Heatmap;

void add_heatmap(Page *page, Node *parent, const Heatmap *map);

#endif
