/* Formats a joined table, and writes it into the report document. */
#ifndef RENDER_BLOCKS_JOINED_DRAW_H
#define RENDER_BLOCKS_JOINED_DRAW_H

#include "render/blocks/joined_cut.h"

/* Appends the table or tree, without the rows' details. Call it once, after joined_pick(). */
Node *joined_draw(Joined *table, Node *parent);

#endif
