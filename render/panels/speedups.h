/* The panels on what could be gained. Each is left out of a run that lacks its figures. */
#ifndef RENDER_PANELS_SPEEDUPS_H
#define RENDER_PANELS_SPEEDUPS_H

#include "render/page.h"

void add_potential_speedups(Page *page);
void add_speedup_curves(Page *page);

#endif
