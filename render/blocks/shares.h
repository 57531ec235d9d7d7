/*
 * A single bar that shows the parts of a whole. Its geometry is worked out last, so that the bars
 * of several runs can share a scale. It lives in its page's pool.
 */
#ifndef RENDER_BLOCKS_SHARES_H
#define RENDER_BLOCKS_SHARES_H

#include "render/page.h"

/* Colours are named in templates/html/palette.xml. */
typedef struct {
    const char *name, *colour;
    double value;
} Part;

typedef struct {
    Unit unit;
    LIST(Part) parts; /* only the parts above zero */
    double sum;

    /*
     * The amount that the whole bar stands for. If the parts are percentages, it is MISSING unless
     * a panel sets it.
     */
    double whole;
    double full_bar; /* the amount that would fill the line; 0 means `whole` */
} Shares;

/* Adds a bar with a copy of the parts. */
Shares *add_shares(Page *page, Node *parent, Unit unit, const Part *parts, size_t count);

/* Returns the bar of a node that add_shares() made, or NULL for any other node. */
Shares *shares_at(const Node *node);

void shares_lay_out(Pool *pool, Node *node, const Shares *shares);

#endif
