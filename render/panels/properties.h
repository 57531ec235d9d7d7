/* Shows the descriptive text that the tools recorded about a run. */
#ifndef RENDER_PANELS_PROPERTIES_H
#define RENDER_PANELS_PROPERTIES_H

#include "render/page.h"

/* Adds a fact for each property of the section whose label is not among the facts yet. */
void add_properties(Page *page, Node *facts, const char *section);

#endif
