/* Limits the size of a report, so that twenty runs do not make a page twenty times as large. */
#include "render/sides/merge.h"

/*
 * A weight is an estimate of bytes of HTML. These are the most that a report may weigh, what an
 * element adds to its text, and the weight below which a box is not worth dropping.
 */
enum { WEIGHT_LIMIT = 3000000, ELEMENT_WEIGHT = 64, LIGHT = 2000 };

/* Blocks that can be left out together. */
typedef struct {
    Node *node;
    size_t weight, order;
    double priority; /* The box with the greatest priority is dropped first. */
} Box;

typedef struct {
    bool (*is_box)(const Node *node);
    LIST(Box) list;
} Boxes;

static bool is_of_one_run(const Node *node)
{
    return (node_is(node, "side") && node_is(node->parent, "sides")) ||
           (node_is(node, "view") && same(node_get(node->parent, "group"), "run"));
}

static bool is_out_of_sight(const Node *node)
{
    return (node_is(node, "view") && node->prev) || node_is(node, "fold") ||
           (node_is(node, "row") && !node_get(node, "open"));
}

/*
 * Heavy boxes are dropped first, above all those in a closed fold and those of runs other than the
 * first and the last. Findings and verdicts are dropped last.
 */
static double drop_priority(Node *box, size_t weight)
{
    if (node_find(box, "findings", NULL, NULL) || node_find(box, "verdict", NULL, NULL))
        return 0;
    bool is_closed = node_is(box->parent->parent, "fold"), is_outer = !box->prev || !box->next;
    return (double)weight * (is_closed ? 8 : 1) * (is_outer ? 1 : 8);
}

/*
 * Returns the node's weight, and adds the boxes below it to `boxes`. Inside a box, `boxes` is NULL.
 */
static size_t weigh(Pool *pool, Node *node, Boxes *boxes)
{
    if (node->type != XML_ELEMENT_NODE)
        return node->content ? strlen((const char *)node->content) : 0;
    bool is_listed = boxes && boxes->is_box(node);
    size_t weight = ELEMENT_WEIGHT;
    for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next)
        weight += strlen((const char *)attribute->name) +
                  (attribute->children ? weigh(pool, attribute->children, NULL) : 0);
    for (Node *child = node->children; child; child = child->next)
        weight += weigh(pool, child, is_listed ? NULL : boxes);
    if (is_listed && weight > LIGHT)
        PUSH(pool, boxes->list,
             (Box){node, weight, boxes->list.count, drop_priority(node, weight)});
    return weight;
}

static int by_falling_priority(const void *left, const void *right)
{
    const Box *a = left, *b = right;
    return a->priority != b->priority ? COMPARE(b->priority, a->priority)
                                      : COMPARE(b->order, a->order);
}

static void leave_out(Page *page, Node *report, Boxes boxes)
{
    size_t weight = weigh(page->pool, report, &boxes);
    SORT(boxes.list, by_falling_priority);
    EACH (box, boxes.list) {
        if (weight <= WEIGHT_LIMIT)
            return;
        EACH_CHILD (block, box->node)
            if (!node_is(block, "cell"))
                node_remove(block);
        add_note(page, box->node, (Message){"sides.left-out"});
        weight -= box->weight - weigh(page->pool, box->node, NULL);
    }
}

void keep_in_bounds(Page *page, Node *report)
{
    leave_out(page, report, (Boxes){is_of_one_run});
    leave_out(page, report, (Boxes){is_out_of_sight});
}
