/*
 * One bar that shows the parts of a whole. It gets its geometry last, so that the bars of several
 * runs can share a scale. It lives in its page's pool.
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
    LIST(Part) parts; /* those above zero */
    double sum;

    /* What the whole bar stands for. For parts in percent it is MISSING, unless a panel sets it. */
    double whole;
    double full_bar; /* the whole that fills the line; its own, if 0 */
} Shares;

/* Copies the parts. */
Shares *add_shares(Page *page, Node *parent, Unit unit, const Part *parts, size_t count);

/* The bar of a node that add_shares() made; NULL for any other node. */
Shares *shares_at(const Node *node);

void shares_lay_out(Pool *pool, Node *node, const Shares *shares);

#endif
