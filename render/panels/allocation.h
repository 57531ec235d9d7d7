/* The panels on what the batch system gave the job, and how much of that it used. */
#ifndef RENDER_PANELS_ALLOCATION_H
#define RENDER_PANELS_ALLOCATION_H

#include "render/page.h"

/* Draws nothing for a run without accounting. */
void add_allocation(Page *page);

#endif
