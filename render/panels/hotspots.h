/* The table of a run's hotspots, as the Summary, Application and Functions tabs show it. */
#ifndef RENDER_PANELS_HOTSPOTS_H
#define RENDER_PANELS_HOTSPOTS_H

#include "analysis/time/hotspots.h"
#include "render/blocks/grid.h"

/* Returns an empty grid with the columns of the table `hotspots`. */
Grid hotspot_grid(Page *page, const Hotspots *hotspots);

/*
 * Adds a row, which is valid until the next is added. `group` is the group that the hotspot is a
 * member of, or NULL.
 */
Row *add_hotspot_row(Grid *grid, const Hotspot *hotspot, const Hotspot *group);

/*
 * Returns the part of a layout for the time and the coverage. The time is the main column if the
 * profile has seconds.
 */
const char *hotspot_figures(const Hotspots *hotspots);

/*
 * Draws the `limit` longest hotspots, each with a link to its row on the Functions tab. `name` is
 * the table's name, and `names` is the start of its layout.
 */
void add_hottest(Page *page, Node *parent, const Hotspots *hotspots, size_t limit, const char *name,
                 const char *names);

/*
 * Returns the URL fragment of the hotspot's row on the Functions tab. If a function is divided
 * among several hotspots, only the largest has one, and the others give NULL.
 */
const char *hotspot_fragment(Page *page, const Hotspot *hotspot);

#endif
