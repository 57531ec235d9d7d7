/*
 * The panel that splits time into categories, as a tree of the run, its nodes, processes and
 * threads.
 */
#ifndef RENDER_PANELS_PLACE_TREE_H
#define RENDER_PANELS_PLACE_TREE_H

#include "analysis/time/places.h"
#include "render/page.h"

/*
 * Adds the panel and returns it. If there are too many places, those that stand out, are named by
 * a finding or were asked for keep their rows, and the others share one.
 */
Node *add_place_tree(Page *page, const Places *places);

#endif
