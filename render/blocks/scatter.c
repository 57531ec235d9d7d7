#include "render/blocks/scatter.h"

#include "base/text.h"

enum { HEIGHT = 280, MOST_TICKS = 8, LINE_PIXELS = 12 };

#define MARGIN 0.1            /* the room around the outermost points, in decades */
#define CHARACTER_PERCENT 0.8 /* the width of a character, as a percentage of a narrow plot */

/* An axis runs from 10 to the power `low` up to 10 to the power `high`. */
typedef struct {
    int low, high;
} Axis;

typedef struct {
    double left, right, y;
} LabelBox;

typedef LIST(LabelBox) LabelBoxes;

static Axis axis_around(double least, double most)
{
    return (Axis){.low = (int)floor(log10(least) - MARGIN),
                  .high = (int)ceil(log10(most) + MARGIN)};
}

static double along(Axis axis, double value)
{
    return (log10(value) - axis.low) / (axis.high - axis.low);
}

static void place(Node *node, const char *x_name, const char *y_name, double x, double y)
{
    node_set_number(node, x_name, 100 * x);
    node_set_number(node, y_name, HEIGHT * (1 - y));
}

static void add_ticks(Pool *pool, Node *node, const char *name, Axis axis)
{
    int stride = 1 + (axis.high - axis.low) / MOST_TICKS;
    for (int power = axis.low; power <= axis.high; power += stride) {
        double at = along(axis, pow(10, power));
        place(node_add(node, name, pool_printf(pool, "%g", pow(10, power))), "x", "y", at, at);
    }
}

static void add_roof(Node *node, Roof roof, Axis x, Axis y)
{
    double left = pow(10, x.low), right = pow(10, x.high), ridge = roof.height / roof.slope;
    if (known(roof.slope)) {
        double from = fmax(left, pow(10, y.low) / roof.slope);
        double to = fmin(fmin(right, ridge), pow(10, y.high) / roof.slope);
        Node *line = node_add(node, "ceiling", roof.slope_label);
        place(line, "x", "y", along(x, from), along(y, from * roof.slope));
        place(line, "to-x", "to-y", along(x, to), along(y, to * roof.slope));
        /* The label of the level part stands at the top right, so this one keeps to the middle. */
        double middle = sqrt(from * to);
        place(line, "label-x", "label-y", along(x, middle), along(y, middle * roof.slope));
    }
    if (known(roof.height)) {
        Node *line = node_add(node, "ceiling", roof.height_label);
        place(line, "x", "y", along(x, fmax(left, ridge)), along(y, roof.height));
        place(line, "to-x", "to-y", 1, along(y, roof.height));
        place(line, "label-x", "label-y", 1, along(y, roof.height));
    }
}

static bool is_free(LabelBoxes taken, LabelBox box)
{
    EACH (other, taken)
        if (box.left < other->right && other->left < box.right &&
            fabs(box.y - other->y) < LINE_PIXELS)
            return false;
    return box.left >= 0;
}

/*
 * A label goes to the right of its point, or to the left at the edge. It is left out if it would
 * cover something.
 */
static void add_points(Pool *pool, Node *node, const Scatter *scatter, Axis x, Axis y)
{
    const double gap = 1.5;
    LabelBoxes taken = {0};
    EACH (point, scatter->points) {
        double at = 100 * along(x, point->x);
        PUSH(pool, taken, (LabelBox){.left = at, .right = at, .y = HEIGHT * along(y, point->y)});
    }
    EACH (point, scatter->points) {
        Node *dot = node_add(node, "dot", point->title);
        place(dot, "x", "y", along(x, point->x), along(y, point->y));
        node_set_number(dot, "radius", 3 + 5 * sqrt(known_or(point->weight, 0)));
        LabelBox own = taken.items[point - scatter->points.items];
        double width = CHARACTER_PERCENT * (double)utf8_length(point->label);
        LabelBox right = {.left = own.left + gap, .right = own.left + gap + width, .y = own.y};
        LabelBox left = {.left = own.left - gap - width, .right = own.left - gap, .y = own.y};
        bool fits_right = right.right <= 100;
        if (!is_free(taken, fits_right ? right : left))
            continue;
        PUSH(pool, taken, fits_right ? right : left);
        node_set(dot, "label", point->label);
        node_set(dot, "anchor", fits_right ? "start" : "end");
    }
}

void add_scatter(Page *page, Node *parent, const Scatter *scatter)
{
    Roof roof = scatter->roof;
    double left = roof.height / roof.slope, right = left, bottom = roof.height, top = roof.height;
    EACH (point, scatter->points) {
        left = fmin(left, point->x);
        right = fmax(right, point->x);
        bottom = fmin(bottom, fmin(point->y, point->x * roof.slope));
        top = fmax(top, fmax(point->y, fmin(roof.height, point->x * roof.slope)));
    }
    Axis x = axis_around(left, right), y = axis_around(bottom, top);
    Node *node = node_add(parent, "scatter", NULL);
    node_set(node, "title", scatter->title);
    node_set(node, "x-title", scatter->x_title);
    node_set(node, "y-title", scatter->y_title);
    add_ticks(page->pool, node, "level", y);
    add_ticks(page->pool, node, "tick", x);
    add_roof(node, roof, x, y);
    add_points(page->pool, node, scatter, x, y);
}
