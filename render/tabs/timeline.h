/* The parts of the Timeline tab. */
#ifndef RENDER_TABS_TIMELINE_H
#define RENDER_TABS_TIMELINE_H

#include "analysis/timeline/timeline.h"
#include "render/page.h"

enum { COLUMN_LIMIT = 200 };

/* Into how many parts the time can be cut so that each has enough of the samples to be steady. */
size_t columns_for(const Timeline *timeline, double samples, size_t span);

/* "1.20 s to 1.25 s", for a tooltip. */
const char *column_title(Page *page, double seconds, size_t column, size_t columns);

/* A panel with a lane for each rank or thread; none if there is only one. */
void add_thread_lanes(Page *page, const Timeline *timeline);

#endif
