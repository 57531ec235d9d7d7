/* Puts the blocks that cannot be joined into boxes, each under its run's label. */
#include "render/sides/merge.h"

/* With more runs than this, each run gets a button instead of a column. */
enum { COLUMN_LIMIT = 9 };

static Node *add_boxes(Node *parent, const char *flow)
{
    Node *boxes = node_add(parent, "sides", NULL);
    node_set(boxes, "flow", flow);
    return boxes;
}

static Node *box_for(Node *boxes, const RunNode *side)
{
    Node *box = node_find(boxes, "side", "label", side->label);
    if (!box)
        node_set(box = node_add(boxes, "side", NULL), "label", side->label);
    return box;
}

void set_apart(Node *parent, RunNodes matches, Arrangement arrangement)
{
    if (arrangement == IN_COLUMNS && matches.count > COLUMN_LIMIT) {
        set_in_views(parent, matches);
        return;
    }
    Node *boxes = xmlLastElementChild(parent);
    /* In rows, a run's neighbouring blocks stay together. */
    if (!boxes || arrangement != IN_ROWS || !same(node_get(boxes, "flow"), "rows"))
        boxes = add_boxes(parent, arrangement == IN_ROWS ? "rows" : "columns");
    EACH (match, matches)
        node_move(box_for(boxes, match), match->node);
}

void set_in_views(Node *parent, RunNodes matches)
{
    Node *holder = matches.count == 1 ? add_boxes(parent, "rows") : add_views(parent, "run");
    EACH (match, matches)
        node_move(matches.count == 1 ? box_for(holder, match) : add_view(holder, match->label),
                  match->node);
}

bool keep_together(Node *common, RunNodes matches)
{
    bool has_findings = false;
    EACH (match, matches)
        has_findings |= node_find(match->node, "findings", NULL, NULL) != NULL;
    if (!has_findings)
        return false;
    Node *boxes = add_boxes(common, "columns");
    EACH (match, matches) {
        Node *box = box_for(boxes, match);
        EACH_CHILD (block, match->node)
            node_move(box, block);
    }
    return true;
}
