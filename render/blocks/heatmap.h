/* A square map of ranks against peers, drawn as one path for each shade. */
#ifndef RENDER_BLOCKS_HEATMAP_H
#define RENDER_BLOCKS_HEATMAP_H

#include "render/page.h"

typedef struct {
    const char *title;
    Unit unit;
    size_t side;           /* the number of cells along each side */
    double ranks_per_cell; /* the number of ranks that one row or column stands for */
    double ranks;
    const double *values; /* row by row; a row is a rank, and a column its peer */

    /* If set, it tells for each row that none of the row's ranks logged its traffic. */
    const bool *is_unknown;
} Heatmap;

void add_heatmap(Page *page, Node *parent, const Heatmap *map);

#endif
