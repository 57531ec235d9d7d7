/*
 * Points and straight lines on two logarithmic axes, as the element <scatter>. As in a chart, x is
 * a percentage of the width, and y is in pixels from the top of the plot.
 */
#ifndef RENDER_BLOCKS_SCATTER_H
#define RENDER_BLOCKS_SCATTER_H

#include "render/page.h"

/* All coordinates are positive. */
typedef struct {
    double x, y;
    double weight;     /* from 0 to 1; it sets the point's area */
    const char *label; /* shown beside the point, unless an earlier label is in the way */
    const char *title; /* its tooltip */
} ScatterPoint;

/* The roof of a roofline: the lesser of `height` and x times `slope`. Either may be MISSING. */
typedef struct {
    double slope, height;
    const char *slope_label, *height_label;
} Roof;

typedef struct {
    const char *title, *x_title, *y_title;
    LIST(ScatterPoint) points; /* at least one */
    Roof roof;
} Scatter;

void add_scatter(Page *page, Node *parent, const Scatter *scatter);

#endif
