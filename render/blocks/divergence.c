#include "render/blocks/divergence.h"

#include "base/number.h"

#define MARGIN 2.0 /* percent of the width, so that a mark at either end is drawn whole */

void reach_include(Reach *reach, double value)
{
    reach->least = fmin(reach->least, known_or(value, 0));
    reach->most = fmax(reach->most, known_or(value, 0));
}

static double x_of(Reach reach, double value)
{
    double along = known_or(ratio(value - reach.least, reach.most - reach.least), 0.5);
    return fmin(fmax(MARGIN + (100 - 2 * MARGIN) * along, 0), 100);
}

static Node *add_stretch(Node *parent, const char *name, Reach reach, double from, double to)
{
    if (!known(from) || !known(to))
        return NULL;
    double left = x_of(reach, fmin(from, to)), right = x_of(reach, fmax(from, to));
    Node *stretch = node_add(parent, name, NULL);
    node_set_number(stretch, "x", left);
    node_set_number(stretch, "end", right);
    node_set_number(stretch, "width", right - left);
    return stretch;
}

Node *add_divergence(Node *cell, Reach reach, Divergence bar)
{
    Node *node = node_add(cell, "divergence", NULL);
    node_set_number(node, "zero", x_of(reach, 0));
    add_stretch(node, "band", reach, -bar.chance, bar.chance);
    Node *swing = add_stretch(node, "swing", reach, 0, bar.value);
    if (swing)
        node_set(swing, "colour", bar.colour);
    add_stretch(node, "whisker", reach, bar.low, bar.high);
    return node;
}

void add_dot(Node *divergence, Reach reach, double value)
{
    node_set_number(node_add(divergence, "dot", NULL), "x", x_of(reach, value));
}
