#include "render/sides.h"

#include "base/text.h"

void sides_merge(Page *page, Node *merged, Sides sides)
{
    EACH (side, sides) {
        EACH_CHILD (panel, side->node) {
            node_set(panel, "id",
                     pool_printf(page->pool, "%s-%td", node_get(panel, "id"), side - sides.items));
            node_set(panel, "source", side->label);
            node_move(merged, panel);
        }
        node_remove(side->node);
    }
}
