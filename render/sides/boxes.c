/* What cannot be joined stands under its run's label. */
#include "render/sides/join.h"

/* Past this many runs, boxes in columns give way to a button for each run. */
enum { COLUMN_LIMIT = 9 };

static Node *add_boxes(Node *parent, const char *flow)
{
    Node *boxes = node_add(parent, "sides", NULL);
    node_set(boxes, "flow", flow);
    return boxes;
}

static Node *box_for(Node *boxes, const Side *side)
{
    Node *box = node_find(boxes, "side", "label", side->label);
    if (!box)
        node_set(box = node_add(boxes, "side", NULL), "label", side->label);
    return box;
}

void set_apart(Node *parent, Sides kin, Arrangement arrangement)
{
    if (arrangement == IN_COLUMNS && kin.count > COLUMN_LIMIT) {
        set_in_views(parent, kin);
        return;
    }
    Node *boxes = xmlLastElementChild(parent);
    /* In rows, a run's neighbouring blocks stay together. */
    if (!boxes || arrangement != IN_ROWS || !same(node_get(boxes, "flow"), "rows"))
        boxes = add_boxes(parent, arrangement == IN_ROWS ? "rows" : "columns");
    EACH (member, kin)
        node_move(box_for(boxes, member), member->node);
}

void set_in_views(Node *parent, Sides kin)
{
    Node *holder = kin.count == 1 ? add_boxes(parent, "rows") : add_views(parent, "run");
    EACH (member, kin)
        node_move(kin.count == 1 ? box_for(holder, member) : add_view(holder, member->label),
                  member->node);
}

bool keep_together(Node *shell, Sides kin)
{
    bool has_findings = false;
    EACH (member, kin)
        has_findings |= node_find(member->node, "findings", NULL, NULL) != NULL;
    if (!has_findings)
        return false;
    Node *boxes = add_boxes(shell, "columns");
    EACH (member, kin) {
        Node *box = box_for(boxes, member);
        EACH_CHILD (block, member->node)
            node_move(box, block);
    }
    return true;
}
