/* The panel of who sent what to whom. */
#ifndef RENDER_PANELS_TOPOLOGY_H
#define RENDER_PANELS_TOPOLOGY_H

#include "render/page.h"

/* Draws nothing if the run's peers were not logged. */
void add_topology(Page *page);

#endif
