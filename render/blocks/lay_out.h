/*
 * The last step in building a report. Until now, grids, bars and charts have held their raw values,
 * and this turns them into XML elements.
 */
#ifndef RENDER_BLOCKS_LAY_OUT_H
#define RENDER_BLOCKS_LAY_OUT_H

#include "render/page.h"

/* Lays out every block below the node that has not been laid out yet. */
void blocks_lay_out(Page *page, Node *node);

#endif
