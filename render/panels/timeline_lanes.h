/* The lanes of the Timeline tab, and the columns of time that they share with its charts. */
#ifndef RENDER_PANELS_TIMELINE_LANES_H
#define RENDER_PANELS_TIMELINE_LANES_H

#include "analysis/timeline/timeline.h"
#include "render/page.h"

/* The most columns that a chart has, and the fewest samples that keep a column from being noisy. */
enum { COLUMN_LIMIT = 200, COLUMN_SAMPLES = 8 };

/*
 * Returns how many columns the time can be cut into, so that each has enough of these samples. A
 * column is at least `span` slices wide.
 */
size_t columns_for(const Timeline *timeline, double samples, size_t span);

/* Returns a column's stretch of time, for its tooltip. */
const char *column_title(Page *page, double seconds, size_t column, size_t columns);

/* Adds a panel with a lane for each rank or thread, unless there is only one. */
void add_thread_lanes(Page *page, const Timeline *timeline);

#endif
