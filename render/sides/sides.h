/*
 * Sets the pages of several runs side by side. It knows only the generic blocks: facts get a column
 * for each run, tables are joined row by row, lines share a chart, and whatever cannot be joined
 * stands next to its kin on one scale. Fragments inside a run's blocks gain its number.
 */
#ifndef RENDER_SIDES_SIDES_H
#define RENDER_SIDES_SIDES_H

#include "render/page.h"

typedef struct {
    const char *label;
    Node *node;          /* NULL where the run has no such thing */
    size_t number, runs; /* the run's, from 0, and of how many; sides_merge() sets them */
} Side;

typedef LIST(Side) Sides;

/* Fills `merged` from the sides' pages, which are used up. */
void sides_merge(Page *page, Node *merged, Sides sides);

/*
 * For when every page is merged and its charts are laid out: leaves out the heaviest of the runs'
 * own blocks until the report is within its bounds, and leads each link to where its target went.
 */
void sides_finish(Page *page, Node *report);

#endif
