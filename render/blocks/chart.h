/*
 * Charts of bars and lines over a row of equal slots: ranks, sizes, loops or moments. A page gives
 * the values. The geometry is worked out last, so that charts side by side can share their scale.
 * A chart lives in its page's pool.
 */
#ifndef RENDER_BLOCKS_CHART_H
#define RENDER_BLOCKS_CHART_H

#include "render/page.h"

typedef enum {
    MARK_STACK,  /* bars, each series on top of the last */
    MARK_BESIDE, /* bars, each series beside the last */
    MARK_LINE,
    MARK_POINTS, /* a line with a point in each slot */
    MARK_RINGS,  /* a ring round some points of another series */
    MARK_GUIDE,  /* a dashed line, for an ideal or a limit */
} Mark;

typedef struct {
    const char *label;   /* under the axis, where there is room */
    const char *title;   /* heads its tooltip; the label does if this is NULL */
    const char *group;   /* neighbours with the same one are labelled together */
    const char *link;    /* the fragment that its points lead to */
    const char *callout; /* words above it, for the slot that matters */
    const char *href;    /* instead of `link`: another file */
} Slot;

typedef struct {
    const char *name, *colour;
    Mark mark;
    double *values;     /* by slot */
    double *low, *high; /* if a slot stands for many values, their range; else NULL */
    const Slot *slots;  /* unless NULL, these name and link its points instead of the chart's */
} Series;

typedef struct {
    Pool *pool;
    const char *title; /* for those who cannot see it, and as its caption if `has_caption` */
    const char *x_title, *y_title;
    Unit unit;
    Slot *slots;
    size_t slot_count;
    LIST(Series *) series;
    double bottom, top; /* the axis covers at least this much */
    double seconds;     /* unless 0, the slots divide this time, and the axis shows it */
    bool has_caption;
    bool is_binned; /* slots stand for several things each, and their ranges join into a band */
} Chart;

Chart *add_chart(Page *page, Node *parent, const char *title, Unit unit, size_t slot_count);

/* Its values start out missing. */
Series *chart_series(Chart *chart, const char *name, const char *colour, Mark mark);

/* The chart of a node that add_chart() made; NULL for any other node. */
Chart *chart_of(const Node *node);

/* The height that the marks reach, in all slots or in one. */
double chart_peak(const Chart *chart);
double chart_slot_peak(const Chart *chart, size_t slot);

#endif
