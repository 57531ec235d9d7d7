/* The panel of the point-to-point traffic between ranks. */
#ifndef RENDER_PANELS_TOPOLOGY_H
#define RENDER_PANELS_TOPOLOGY_H

#include "render/page.h"

/* Draws nothing if the run's peers were not logged. */
void add_topology(Page *page);

#endif
