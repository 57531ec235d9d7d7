/* The part of the GPU tab that the Summary shows too. */
#ifndef RENDER_TABS_GPU_H
#define RENDER_TABS_GPU_H

#include "render/page.h"

/*
 * Adds the longest kernels. For a run without kernels, it adds the longest copies, calls or ranges.
 */
void add_gpu_summary(Page *page);

#endif
