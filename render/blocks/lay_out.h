/*
 * The last step in building a report, which turns typed grids, bars and charts into XML elements.
 */
#ifndef RENDER_BLOCKS_LAY_OUT_H
#define RENDER_BLOCKS_LAY_OUT_H

#include "render/page.h"

/* Lays out every block below the node that is still typed. */
void blocks_lay_out(Page *page, Node *node);

#endif
