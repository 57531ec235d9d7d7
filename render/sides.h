/*
 * Sets the pages of several runs side by side. It knows only the generic blocks: facts get a column
 * for each run, tables are joined on their main column, lines share a chart, and whatever cannot be
 * joined stands next to its kin on one scale. Fragments inside a run's blocks gain its number.
 */
#ifndef RENDER_SIDES_H
#define RENDER_SIDES_H

#include "render/page.h"

typedef struct {
    const char *label;
    Node *node; /* NULL where the run has no such thing */
} Side;

typedef LIST(Side) Sides;

/* Fills `merged` from the sides' pages, which are used up. */
void sides_merge(Page *page, Node *merged, Sides sides);

#endif
