/* The panel that splits time into categories by run > node > process > thread. */
#ifndef RENDER_PANELS_PLACE_TREE_H
#define RENDER_PANELS_PLACE_TREE_H

#include "analysis/time/places.h"
#include "render/page.h"

/* Where places are too many, those that stand out or were asked for stay, and the rest are one. */
void add_place_tree(Page *page, const Places *places);

#endif
