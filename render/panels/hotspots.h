/* The table of a run's hotspots, as the Summary, Application and Functions tabs show it. */
#ifndef RENDER_PANELS_HOTSPOTS_H
#define RENDER_PANELS_HOTSPOTS_H

#include "analysis/time/hotspots.h"
#include "render/blocks/grid.h"

/* An empty grid under the columns of the table `hotspots`. */
Grid hotspot_grid(Page *page, const Hotspots *hotspots);

/* The result is valid until the next row is added. `group` is NULL unless it is a member. */
Row *add_hotspot_row(Grid *grid, const Hotspot *hotspot, const Hotspot *group);

/* The part of a layout for the time and the coverage. The time leads if the profile has any. */
const char *hotspot_figures(const Hotspots *hotspots);

/*
 * Draws the `limit` longest, each of which leads to its row on the Functions tab. `names` is the
 * start of the layout.
 */
void add_hottest(Page *page, Node *parent, const Hotspots *hotspots, size_t limit, const char *name,
                 const char *names);

/* The fragment of its row on the Functions tab; NULL for a lesser part of a function. */
const char *hotspot_fragment(Page *page, const Hotspot *hotspot);

#endif
