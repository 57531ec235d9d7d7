#include "render/blocks/flame.h"

#include "render/format.h"

enum {
    ROW_HEIGHT = 18,
    NAME_LIMIT = 160,
    LABELS_ACROSS = 190, /* About this many characters fit the full width. */
    SHORTEST_LABEL = 4,

    /* With less room than this, a name is clipped rather than shortened further. */
    CLIPPED_LABEL = 24,
};

static Node *add_layer(Node *graph, FlameKey key)
{
    Node *layer = node_add(graph, "layer", NULL);
    node_set(layer, "colour", key.colour);
    node_set(layer, "name", key.meaning);
    return layer;
}

/* The page's script can zoom in a thousandfold, so positions need more digits than in a chart. */
static void add_frame(const Flame *flame, Node *layer, const FlameFrame *frame, double start)
{
    Pool *pool = flame->page->pool;
    double share = ratio(frame->value, flame->whole);
    size_t room = (size_t)(known_or(share, 0) * LABELS_ACROSS);
    Node *node = node_add(layer, "frame", format_name(pool, frame->name, NAME_LIMIT));
    node_set(node, "x", pool_printf(pool, "%.6g", 100 * ratio(start, flame->whole)));
    node_set(node, "width", pool_printf(pool, "%.6g", 100 * share));
    node_set_number(node, "y", (frame->depth + 1) * ROW_HEIGHT);
    node_set(node, "share", format_number(pool, UNIT_FRACTION, share));
    node_set(node, "detail", frame->detail);
    if (room >= SHORTEST_LABEL)
        node_set(node, "label",
                 format_name(pool, frame->name, room > CLIPPED_LABEL ? room : CLIPPED_LABEL));
}

Node *flame_draw(const Flame *flame, Node *parent)
{
    Pool *pool = flame->page->pool;
    Node *graph = node_add(parent, "flame", NULL);
    node_set(graph, "title", flame->title);
    node_set_flag(graph, "cut", flame->is_cut);
    add_frame(flame, add_layer(graph, (FlameKey){"plain"}),
              &(FlameFrame){-1, flame->title, flame->whole}, 0);
    Node **layers = NEW_ARRAY(pool, Node *, flame->legend.count + 1);
    for (size_t i = 0; i < flame->legend.count; i++)
        layers[i] = add_layer(graph, flame->legend.items[i]);

    /* Where the next frame of each depth starts. */
    double *starts = NEW_ARRAY(pool, double, flame->frames.count + 2);
    int rows = 1;
    EACH (frame, flame->frames) {
        for (size_t i = 0; i < flame->legend.count; i++)
            if (same(frame->colour, flame->legend.items[i].colour))
                add_frame(flame, layers[i], frame, starts[frame->depth]);
        starts[frame->depth + 1] = starts[frame->depth];
        starts[frame->depth] += frame->value;
        rows = frame->depth + 2 > rows ? frame->depth + 2 : rows;
    }
    for (size_t i = 0; i < flame->legend.count; i++)
        if (!layers[i]->children)
            node_remove(layers[i]);
    node_set_number(graph, "height", rows * ROW_HEIGHT);
    return graph;
}
