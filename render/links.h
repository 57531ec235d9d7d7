/*
 * Repairs links whose target is missing, such as a row that was folded away or a tab that this run
 * does not have.
 */
#ifndef RENDER_LINKS_H
#define RENDER_LINKS_H

#include "base/pool.h"
#include "render/node.h"

/*
 * Points each <a> whose target is missing to the fragment in its attribute `else`. If that is
 * missing too, the <a> leads nowhere. Cells and points lose a `link` whose target is missing.
 */
void links_repair(Pool *pool, Node *report);

#endif
