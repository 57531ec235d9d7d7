/* What is shown of the executables themselves: a loop's text, and what could not be read. */
#ifndef RENDER_PANELS_LOOP_TEXT_H
#define RENDER_PANELS_LOOP_TEXT_H

#include "analysis/code/loops.h"
#include "render/page.h"

/* Its source lines and instructions, each with its time. There are none without --source. */
void add_loop_text(Page *page, Node *parent, const Loop *loop);

/* Whether any executable or library that matters could not be read in full; and why not. */
bool has_unread_binaries(Page *page);
void note_unread_binaries(Page *page, Node *parent);

#endif
