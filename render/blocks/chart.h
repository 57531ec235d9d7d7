/*
 * Charts of bars and lines over a row of equal slots. A slot may be a rank, a size, a loop or a
 * moment. A panel gives only the values. The geometry is worked out last, so that charts side by
 * side can share a scale. A chart lives in its page's pool.
 */
#ifndef RENDER_BLOCKS_CHART_H
#define RENDER_BLOCKS_CHART_H

#include "render/page.h"

typedef enum {
    MARK_STACK,  /* bars, with each series on top of the one before */
    MARK_BESIDE, /* bars, with each series beside the one before */
    MARK_LINE,
    MARK_POINTS, /* a line with a point in each slot */
    MARK_RINGS,  /* a ring round some points of another series */
    MARK_GUIDE,  /* a dashed line, for an ideal or a limit */
} Mark;

typedef struct {
    const char *label;   /* shown under the axis, where there is room */
    const char *title;   /* the heading of its tooltip; the label is used if this is NULL */
    const char *group;   /* Neighbouring slots with the same group are labelled together. */
    const char *link;    /* the URL fragment that its points link to */
    const char *callout; /* text above the slot, to point out one that matters */
    const char *href;    /* a link to another file, instead of `link` */
} Slot;

typedef struct {
    const char *name, *colour;
    Mark mark;
    double *values; /* one for each slot */

    /* The range of the values that each slot stands for, or NULL if each stands for one. */
    double *low, *high;

    /* If set, these name and link the series' points instead of the chart's slots. */
    const Slot *slots;
} Series;

typedef struct {
    Pool *pool;

    /* The title is read by screen readers, and is shown only with `has_caption`. */
    const char *title;

    const char *x_title, *y_title;
    Unit unit;
    Slot *slots;
    size_t slot_count;
    LIST(Series *) series;
    double bottom, top; /* The vertical axis covers at least this range. */

    /* If this is not 0, the slots divide this time equally, and the axis shows time. */
    double seconds;

    bool has_caption;

    /* Each slot stands for several things, and their ranges are drawn as one band. */
    bool is_binned;
} Chart;

Chart *add_chart(Page *page, Node *parent, const char *title, Unit unit, size_t slot_count);

/* Adds a series, whose values start out as MISSING. */
Series *chart_series(Chart *chart, const char *name, const char *colour, Mark mark);

/* Returns the chart of a node that add_chart() made, or NULL for any other node. */
Chart *chart_of(const Node *node);

/* These return the height that the marks reach, over all slots or in one. */
double chart_peak(const Chart *chart);
double chart_slot_peak(const Chart *chart, size_t slot);

#endif
