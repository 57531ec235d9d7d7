/*
 * The geometry of a chart. A chart stretches to any width while its text keeps its size, so x is a
 * percentage for text and a thousandth for paths, and y is in pixels from the top of the plot.
 */
#ifndef RENDER_BLOCKS_PLOT_H
#define RENDER_BLOCKS_PLOT_H

#include "render/blocks/chart.h"

/* Fills the <chart> element, as docs/templates.md describes it. */
void plot_chart(Node *node, const Chart *chart);

/*
 * Returns the smallest round step (1, 2 or 5 times a power of ten) that covers `range` in `steps`.
 */
double plot_step(double range, double steps);

/* Adds <tick> elements at round times, for an axis from 0 to `seconds`. */
void plot_time_ticks(Pool *pool, Node *node, double seconds);

#endif
