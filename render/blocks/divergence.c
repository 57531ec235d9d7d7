#include "render/blocks/divergence.h"

#include "base/number.h"

/* This percentage of the width stays free at each end, so that a mark there is drawn whole. */
#define MARGIN 2.0

void scale_include(DivergenceScale *scale, double value)
{
    scale->least = fmin(scale->least, known_or(value, 0));
    scale->most = fmax(scale->most, known_or(value, 0));
}

static double x_of(DivergenceScale scale, double value)
{
    double along = known_or(ratio(value - scale.least, scale.most - scale.least), 0.5);
    return fmin(fmax(MARGIN + (100 - 2 * MARGIN) * along, 0), 100);
}

static Node *add_stretch(Node *parent, const char *name, DivergenceScale scale, double from,
                         double to)
{
    if (!known(from) || !known(to))
        return NULL;
    double left = x_of(scale, fmin(from, to)), right = x_of(scale, fmax(from, to));
    Node *stretch = node_add(parent, name, NULL);
    node_set_number(stretch, "x", left);
    node_set_number(stretch, "end", right);
    node_set_number(stretch, "width", right - left);
    return stretch;
}

void add_divergence(Node *cell, DivergenceScale scale, Divergence bar)
{
    Node *node = node_add(cell, "divergence", NULL);
    node_set_number(node, "zero", x_of(scale, 0));
    add_stretch(node, "band", scale, -bar.chance, bar.chance);
    Node *swing = add_stretch(node, "swing", scale, 0, bar.value);
    if (swing)
        node_set(swing, "colour", bar.colour);
    add_stretch(node, "whisker", scale, bar.low, bar.high);
    EACH (dot, bar.dots)
        node_set_number(node_add(node, "dot", NULL), "x", x_of(scale, *dot));
}
