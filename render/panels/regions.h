/* Shows the regions that a program marked. */
#ifndef RENDER_PANELS_REGIONS_H
#define RENDER_PANELS_REGIONS_H

#include "analysis/time/regions.h"
#include "render/page.h"

/*
 * Returns the regions that get a row in a table, in the order of regions_of(). They are the longest
 * ones, those that a finding names, and the regions around them.
 */
Regions shown_regions(Page *page);

/*
 * Draws something about one region, or about the whole run if `region` is 0. It may draw nothing.
 */
typedef void RegionDrawer(Page *page, Node *parent, int64_t region);

/*
 * Adds a view of the whole run, and one of each main region. Choosing a region switches all such
 * views in the report. A view that `draw` leaves empty says so. If all are empty, none is added.
 */
void add_by_region(Page *page, Node *parent, RegionDrawer *draw);

/*
 * Returns the most slots that a chart of ranks may have. A region gets fewer, since there are
 * several regions.
 */
size_t region_slots(int64_t region);

/*
 * These add a panel of regions that open to their calls, and a panel of the regions' statistics. If
 * the run has no regions they add nothing, and the first returns false.
 */
bool add_region_tree(Page *page);
void add_region_statistics(Page *page);

#endif
