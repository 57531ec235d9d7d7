/* The panel that shows how evenly the threads share the hottest functions. */
#ifndef RENDER_PAGES_FUNCTION_SPREAD_H
#define RENDER_PAGES_FUNCTION_SPREAD_H

#include "analysis/functions.h"
#include "render/page.h"

/* Adds nothing to a run of one thread, or one without times by thread. */
void add_function_spread(Page *page, const Functions *functions);

#endif
