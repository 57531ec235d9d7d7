/* A bar that runs left or right from zero, for a cell of a table. The rows of one share a scale. */
#ifndef RENDER_BLOCKS_DIVERGENCE_H
#define RENDER_BLOCKS_DIVERGENCE_H

#include "render/node.h"

/* What a table's bars must cover. A zeroed one covers only zero. */
typedef struct {
    double least, most;
} Reach;

/* A missing value changes nothing. */
void reach_include(Reach *reach, double value);

typedef struct {
    double value;
    const char *colour;
    double low, high; /* a whisker; or MISSING */
    double chance;    /* a pale band this far to each side of zero; or MISSING */
} Divergence;

/* What lies beyond the reach is cut off. */
Node *add_divergence(Node *cell, Reach reach, Divergence bar);

/* Marks a single measurement on such a bar. */
void add_dot(Node *divergence, Reach reach, double value);

#endif
