#include "render/blocks/shares.h"

#include "render/format.h"

#define LEAST_IN_SECONDS 0.1 /* The parts of a shorter bar may be given in milliseconds. */

Shares *add_shares(Page *page, Node *parent, Unit unit, const Part *parts, size_t count)
{
    Shares *shares = NEW(page->pool, Shares);
    shares->unit = unit;
    for (size_t i = 0; i < count; i++)
        if (parts[i].value > 0) {
            PUSH(page->pool, shares->parts, parts[i]);
            shares->sum += parts[i].value;
        }
    shares->whole = unit == UNIT_PERCENT || unit == UNIT_FRACTION ? MISSING : shares->sum;
    node_add(parent, "shares", NULL)->_private = shares;
    return shares;
}

Shares *shares_at(const Node *node)
{
    return node_is(node, "shares") ? node->_private : NULL;
}

/* Beside "0.021 s", a part of "7.74 ms" looks the larger, so a legend in seconds keeps to them. */
static const char *format_part(Pool *pool, const Shares *shares, double value)
{
    if (shares->unit != UNIT_SECONDS || shares->sum < LEAST_IN_SECONDS || value >= SMALL_SECONDS)
        return format_number(pool, shares->unit, value);
    return pool_printf(pool, "%s s", format_cell(pool, UNIT_SECONDS, value, LEAST_IN_SECONDS));
}

void shares_lay_out(Pool *pool, Node *node, const Shares *shares)
{
    double length = 100 * known_or(ratio(shares->whole, shares->full_bar), 1), x = 0;
    if (known(shares->whole))
        node_set(node, "whole", exact_digits(shares->whole).text);
    EACH (part, shares->parts) {
        double share = part->value / shares->sum;
        Node *drawn = node_add(node, "part", part->name);
        node_set(drawn, "colour", part->colour);
        node_set(drawn, "value", format_part(pool, shares, part->value));
        if (shares->unit != UNIT_PERCENT)
            node_set(drawn, "share", format_number(pool, UNIT_FRACTION, share));
        node_set_number(drawn, "x", x);
        node_set_number(drawn, "width", length * share);
        x += length * share;
    }
}
