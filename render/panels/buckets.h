/*
 * The panels that sort functions and loops into buckets. A run without functions or loops gets
 * none.
 */
#ifndef RENDER_PANELS_BUCKETS_H
#define RENDER_PANELS_BUCKETS_H

#include "render/page.h"

void add_function_profile(Page *page);

/* Adds the loops' buckets by coverage, by number of paths and by number of iterations. */
void add_loop_profiles(Page *page);

#endif
