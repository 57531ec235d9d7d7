/* The panels that sort functions and loops into buckets. A run without those gets none. */
#ifndef RENDER_PANELS_BUCKETS_H
#define RENDER_PANELS_BUCKETS_H

#include "render/page.h"

void add_function_profile(Page *page);

/* By coverage, by paths and by iterations. */
void add_loop_profiles(Page *page);

#endif
