/* The panel that splits time into categories by run > node > process > thread. */
#ifndef RENDER_PANELS_PLACE_TREE_H
#define RENDER_PANELS_PLACE_TREE_H

#include "analysis/time/places.h"
#include "render/page.h"

/*
 * Adds the panel and returns it. Where places are too many, those that stand out or were asked for
 * keep their rows, and the others share one.
 */
Node *add_place_tree(Page *page, const Places *places);

#endif
