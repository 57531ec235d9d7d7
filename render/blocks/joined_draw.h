/* Formats a joined table, and writes it into the report document. */
#ifndef RENDER_BLOCKS_JOINED_DRAW_H
#define RENDER_BLOCKS_JOINED_DRAW_H

#include "render/blocks/joined_cut.h"

/* Call it once, after joined_pick(). It appends the table or tree without the rows' details. */
Node *joined_draw(Joined *table, Node *parent);

#endif
