/*
 * A bar in a table cell that runs left or right from zero. All such bars in a table share one
 * scale.
 */
#ifndef RENDER_BLOCKS_DIVERGENCE_H
#define RENDER_BLOCKS_DIVERGENCE_H

#include "base/list.h"
#include "render/node.h"

/* What a table's bars must cover. A zeroed one covers only zero. */
typedef struct {
    double least, most;
} DivergenceScale;

/* A missing value changes nothing. */
void scale_include(DivergenceScale *scale, double value);

typedef struct {
    double value;
    const char *colour;
    double low, high;  /* a whisker; or MISSING */
    double chance;     /* a pale band this far to each side of zero; or MISSING */
    LIST(double) dots; /* single measurements */
} Divergence;

/* What lies beyond the scale is cut off. */
void add_divergence(Node *cell, DivergenceScale scale, Divergence bar);

#endif
