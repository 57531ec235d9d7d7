/* What other tabs borrow from the GPU tab. */
#ifndef RENDER_TABS_GPU_H
#define RENDER_TABS_GPU_H

#include "render/page.h"

/* The longest kernels; or, in a run that has none, the longest of what else it has about a GPU. */
void add_gpu_summary(Page *page);

#endif
