/* The panels of what the operating system counted for a recorded job. */
#ifndef RENDER_PANELS_USAGE_H
#define RENDER_PANELS_USAGE_H

#include "render/page.h"

/* Adds nothing for a run without such figures. */
void add_usage(Page *page);

#endif
