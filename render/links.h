/* A sentence may link to a row that was folded away, or to a tab that this run does not have. */
#ifndef RENDER_LINKS_H
#define RENDER_LINKS_H

#include "base/pool.h"
#include "render/node.h"

/* Leads each <a> whose target is missing to its `else`; if that is missing too, it has no `to`. */
void links_mend(Pool *pool, Node *report);

#endif
