/*
 * Horizontal lanes that share one time axis, as wide as a chart. A lane holds either named spans or
 * stacked areas. Lanes use the geometry of charts (render/blocks/plot.h), so tooltips and zooming
 * work in the same way.
 */
#ifndef RENDER_BLOCKS_LANES_H
#define RENDER_BLOCKS_LANES_H

#include "render/page.h"

enum { LANE_AREA_LIMIT = 16 };

typedef struct {
    const char *name, *colour;
    const double *values; /* one for each column */
} LaneArea;

typedef struct {
    Pool *pool;
    Node *node;
    double seconds, height;
    bool is_roomy;                  /* Set this for taller lanes. */
    LaneArea keys[LANE_AREA_LIMIT]; /* the areas that were drawn, for the legend */
} Lanes;

/*
 * Starts the lanes. `tips` divides the time into equal parts, with a line of tooltip for each. Call
 * lanes_finish() after the last lane.
 */
Lanes add_lanes(Page *page, Node *parent, const char *title, double seconds, const char *tips);

typedef struct {
    const char *name, *colour;
    double start, stop;
} LaneSpan;

void lanes_add_spans(Lanes *lanes, const LaneSpan *spans, size_t count);

/*
 * Adds a lane of stacked areas, which fill it where their sum is `full`. Every lane must list the
 * same areas, the lowest first.
 */
void lanes_add_areas(Lanes *lanes, const char *title, const LaneArea *areas, size_t count,
                     size_t columns, double full);

void lanes_finish(Lanes *lanes);

#endif
