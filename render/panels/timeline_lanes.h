/* The lanes of the Timeline tab, and the columns of time that they share with its charts. */
#ifndef RENDER_PANELS_TIMELINE_LANES_H
#define RENDER_PANELS_TIMELINE_LANES_H

#include "analysis/timeline/timeline.h"
#include "render/page.h"

/* The most columns that a chart has, and the fewest samples that make a column steady. */
enum { COLUMN_LIMIT = 200, COLUMN_SAMPLES = 8 };

/* Into how many parts the time can be cut so that each has enough of the samples to be steady. */
size_t columns_for(const Timeline *timeline, double samples, size_t span);

/* "1.20 s to 1.25 s", for a tooltip. */
const char *column_title(Page *page, double seconds, size_t column, size_t columns);

/* A panel with a lane for each rank or thread; none if there is only one. */
void add_thread_lanes(Page *page, const Timeline *timeline);

#endif
