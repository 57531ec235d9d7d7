/*
 * Sets the pages of several runs side by side. It knows only the generic blocks. Facts get a column
 * for each run, tables are joined row by row, and lines share a chart. Blocks that cannot be joined
 * stand next to each other on one scale. Fragments inside a run's blocks gain the run's number.
 */
#ifndef RENDER_SIDES_SIDES_H
#define RENDER_SIDES_SIDES_H

#include "analysis/compare/code_match.h"
#include "render/sides/matches.h"

/* Fills `merged` from the runs' pages, and frees those. Their blocks must not be laid out yet. */
void sides_merge(Page *page, Node *merged, RunNodes run_pages, const CodeMatch *code);

/*
 * Call this when every page has been merged and laid out. It leaves out the largest of the runs'
 * own blocks until the report is within its size limit, and points each link to where its target
 * went.
 */
void sides_finish(Page *page, Node *report);

#endif
