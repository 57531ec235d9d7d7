/*
 * A bar in a table cell that runs left or right from zero. All such bars in a table share one
 * scale.
 */
#ifndef RENDER_BLOCKS_DIVERGENCE_H
#define RENDER_BLOCKS_DIVERGENCE_H

#include "base/list.h"
#include "render/node.h"

/* The range that a table's bars must cover. A zeroed scale covers only zero. */
typedef struct {
    double least, most;
} DivergenceScale;

/* Widens the scale to cover the value. A missing value changes nothing. */
void scale_include(DivergenceScale *scale, double value);

typedef struct {
    double value;
    const char *colour;
    double low, high;  /* the ends of a whisker, or MISSING */
    double chance;     /* the half-width of a pale band around zero, or MISSING */
    LIST(double) dots; /* single measurements */
} Divergence;

/* Draws the bar into a cell. Whatever lies beyond the scale is cut off. */
void add_divergence(Node *cell, DivergenceScale scale, Divergence bar);

#endif
