/* Panels with a bar for each thread. A run of one thread gets none. */
#ifndef RENDER_PANELS_BY_THREAD_H
#define RENDER_PANELS_BY_THREAD_H

#include "analysis/code/functions.h"
#include "render/page.h"

/* Each thread's time, split into its categories. */
void add_time_by_thread(Page *page, const Places *places);

/* Each thread's time in each of the hottest functions, where that is known. */
void add_function_spread(Page *page, const Functions *functions);

#endif
