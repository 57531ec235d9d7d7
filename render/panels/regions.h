/* The regions that a program marked, as the pages show them. */
#ifndef RENDER_PANELS_REGIONS_H
#define RENDER_PANELS_REGIONS_H

#include "render/page.h"

/* Draws something of one region, or of the whole run for 0. It may draw nothing. */
typedef void RegionDrawer(Page *page, Node *parent, int64_t region);

/* A view of the whole run, and one of each main region. All such views change together. */
void add_by_region(Page *page, Node *parent, RegionDrawer *draw);

/* The slots that a chart of ranks may have: fewer in a region, as there are several of those. */
size_t region_slots(int64_t region);

/*
 * Panels: regions that open to their calls, and their statistics. If the run has no regions they
 * add nothing, and the first returns false.
 */
bool add_region_tree(Page *page);
void add_region_statistics(Page *page);

#endif
