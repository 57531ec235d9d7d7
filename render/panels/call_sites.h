/* The panel on the places in the program from which calls were made. */
#ifndef RENDER_PANELS_CALL_SITES_H
#define RENDER_PANELS_CALL_SITES_H

#include "render/page.h"

/* Adds nothing to a run without call sites. */
void add_call_sites(Page *page);

#endif
