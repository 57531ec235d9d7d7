#include "render/blocks/lanes.h"

#include "base/text.h"
#include "render/blocks/plot.h"
#include "render/format.h"

enum {
    WIDTH = 1000,
    TITLE_HEIGHT = 17,
    AREA_HEIGHT = 20,
    SPAN_HEIGHT = 14,
    GAP = 4,
    NAME_ROOM = 110, /* the number of characters that fit across a narrow page */
    SHORTEST_NAME = 8,
};

Lanes add_lanes(Page *page, Node *parent, const char *title, double seconds, const char *tips)
{
    Lanes lanes = {page->pool, node_add(parent, "lanes", NULL), seconds, .height = GAP};
    node_set(lanes.node, "title", title);
    node_set(lanes.node, "tips", tips);
    return lanes;
}

static Node *add_lane(Lanes *lanes, double height)
{
    Node *lane = node_add(lanes->node, "lane", NULL);
    node_set_number(lane, "y", lanes->height + TITLE_HEIGHT);
    node_set_number(lane, "height", height);
    lanes->height += TITLE_HEIGHT + height + GAP;
    return lane;
}

static void add_area(Node *lane, const char *colour, const char *path)
{
    Node *area = node_add(lane, "area", NULL);
    node_set(area, "colour", colour);
    node_set(area, "path", path);
}

void lanes_add_spans(Lanes *lanes, const LaneSpan *spans, size_t count)
{
    Node *lane = add_lane(lanes, SPAN_HEIGHT);
    for (const LaneSpan *span = spans; span < spans + count; span++) {
        double x = span->start / lanes->seconds,
               width = (span->stop - span->start) / lanes->seconds;
        add_area(lane, span->colour,
                 pool_printf(lanes->pool, "M%.1f 0h%.1fv%dH%.1fz", x * WIDTH, width * WIDTH,
                             SPAN_HEIGHT, x * WIDTH));
        if (width * NAME_ROOM < SHORTEST_NAME)
            continue;
        Node *label = node_add(lane, "label",
                               format_name(lanes->pool, span->name, (size_t)(width * NAME_ROOM)));
        node_set_number(label, "x", 100 * x);
        node_set_number(label, "width", 100 * width);
    }
}

/*
 * Returns the path from the lane's floor up to each column's top. Whole pixels keep the path short.
 */
static const char *outline(Pool *pool, const int *tops, size_t columns, int height)
{
    Text path = text_new(pool);
    int level = 0;
    text_printf(&path, "M0 %d", height);
    for (size_t column = 0; column <= columns; column++) {
        int top = column < columns ? tops[column] : 0;
        if (top != level)
            text_printf(&path, "H%.0fV%d", (double)column * WIDTH / (double)columns, height - top);
        level = top;
    }
    return path.data;
}

/* Each area reaches down to the floor, and the lower ones are painted over it. */
void lanes_add_areas(Lanes *lanes, const char *title, const LaneArea *areas, size_t count,
                     size_t columns, double full)
{
    int height = lanes->is_roomy ? 2 * AREA_HEIGHT : AREA_HEIGHT;
    Node *lane = add_lane(lanes, height);
    node_set(lane, "title", title);
    int *tops = NEW_ARRAY(lanes->pool, int, (count + 1) * columns);
    for (size_t column = 0; column < columns; column++) {
        double all = 0, below = 0;
        for (size_t i = 0; i < count; i++)
            all += areas[i].values[column];
        for (size_t i = 0; i < count; i++) {
            below += areas[i].values[column];
            tops[(i + 1) * columns + column] =
                (int)round(height * known_or(ratio(below, fmax(all, full)), 0));
        }
    }
    for (size_t i = count; i > 0; i--)
        if (memcmp(tops + i * columns, tops + (i - 1) * columns, columns * sizeof *tops) != 0) {
            add_area(lane, areas[i - 1].colour,
                     outline(lanes->pool, tops + i * columns, columns, height));
            lanes->keys[i - 1] = areas[i - 1];
        }
    pool_release(tops);
}

void lanes_finish(Lanes *lanes)
{
    for (const LaneArea *key = lanes->keys; key < lanes->keys + LANE_AREA_LIMIT; key++)
        if (key->name)
            node_set(node_add(lanes->node, "key", key->name), "colour", key->colour);
    node_set_number(lanes->node, "height", lanes->height);
    node_set_number(lanes->node, "canvas", lanes->height + TITLE_HEIGHT);
    plot_time_ticks(lanes->pool, lanes->node, lanes->seconds);
}
