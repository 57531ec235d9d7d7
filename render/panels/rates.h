/* The panels of counted regions. Each is left out where the run lacks its data. */
#ifndef RENDER_PANELS_RATES_H
#define RENDER_PANELS_RATES_H

#include "render/page.h"

/* Adds the table of the regions' rates, with at most `limit` rows. */
void add_region_rates(Page *page, const char *id, size_t limit);

/* Adds the table of the tool's own derived metrics, for the first `regions` regions. */
void add_group_metrics(Page *page, const char *id, size_t regions);

void add_roofline(Page *page);

#endif
