/*
 * Lanes under each other on one axis of time, as wide as a chart's. A lane holds either named spans
 * or stacked areas. Its geometry is a chart's too (render/blocks/plot.h), so tooltips and zoom work
 * alike.
 */
#ifndef RENDER_BLOCKS_LANES_H
#define RENDER_BLOCKS_LANES_H

#include "render/page.h"

enum { LANE_AREA_LIMIT = 16 };

typedef struct {
    const char *name, *colour;
    const double *values; /* by column */
} LaneArea;

typedef struct {
    Pool *pool;
    Node *node;
    double seconds, height;
    bool is_roomy;                  /* set this for taller lanes */
    LaneArea keys[LANE_AREA_LIMIT]; /* those that were drawn */
} Lanes;

/* `tips` has a line for each of some equal parts of the time. End it with lanes_finish(). */
Lanes add_lanes(Page *page, Node *parent, const char *title, double seconds, const char *tips);

typedef struct {
    const char *name, *colour;
    double start, stop;
} LaneSpan;

void lanes_add_spans(Lanes *lanes, const LaneSpan *spans, size_t count);

/* The areas fill the lane where their sum is `full`. All lanes list the same, lowest first. */
void lanes_add_areas(Lanes *lanes, const char *title, const LaneArea *areas, size_t count,
                     size_t columns, double full);

void lanes_finish(Lanes *lanes);

#endif
