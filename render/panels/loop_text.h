/*
 * Shows what was read from the executables: a loop's source and instructions, and what could not be
 * read.
 */
#ifndef RENDER_PANELS_LOOP_TEXT_H
#define RENDER_PANELS_LOOP_TEXT_H

#include "analysis/code/loops.h"
#include "render/page.h"

/*
 * Adds a loop's source lines and instructions, each with its time. There are none without --source.
 */
void add_loop_text(Page *page, Node *parent, const Loop *loop);

/*
 * The first tells whether a notable executable or library could not be read in full. The second
 * adds notes that say why.
 */
bool has_unread_binaries(Page *page);
void note_unread_binaries(Page *page, Node *parent);

#endif
