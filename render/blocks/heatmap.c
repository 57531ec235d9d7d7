#include "render/blocks/heatmap.h"

#include "base/text.h"
#include "render/blocks/plot.h"
#include "render/format.h"

enum { SHADES = 6, TICKS = 8, TIP_LIMIT = 5000 };

#define CRUMB 1e-4 /* A value below this share of the largest is negligible. */

/* Each shade ends at `ratio` times the end of the next lighter one. */
typedef struct {
    double smallest, largest, ratio;
    size_t filled;
} Scale;

static Scale scale_of(const Heatmap *map)
{
    Scale scale = {INFINITY, 0};
    size_t count = map->side * map->side;
    bool has_crumbs = false;
    for (size_t i = 0; i < count; i++)
        scale.largest = fmax(scale.largest, map->values[i]);
    for (size_t i = 0; i < count; i++) {
        if (!(map->values[i] > 0))
            continue;
        bool is_crumb = map->values[i] < CRUMB * scale.largest;
        scale.smallest = is_crumb ? scale.smallest : fmin(scale.smallest, map->values[i]);
        has_crumbs |= is_crumb;
        scale.filled++;
    }
    /*
     * The least ratio keeps slight differences from looking like great ones. Negligible values get
     * the lightest shade to themselves.
     */
    double steps = has_crumbs ? SHADES - 1.5 : SHADES;
    scale.ratio = fmax(pow(scale.largest / scale.smallest, 1 / steps), 1.25);
    return scale;
}

/* Returns the shade, from 1 for the lightest, or 0 for an empty cell. */
static int shade_of(Scale scale, double value)
{
    if (!(value > 0))
        return 0;
    return (int)fmax(SHADES - floor(log(scale.largest / value) / log(scale.ratio)), 1);
}

static void draw_shade(Page *page, Node *node, const Heatmap *map, const int *shades, int shade)
{
    Text path = text_new(page->pool);
    double smallest = INFINITY, largest = 0;
    for (size_t row = 0; row < map->side; row++) {
        const size_t start = row * map->side;
        for (size_t first = 0, end = 0; first < map->side; first = ++end) {
            for (; end < map->side && shades[start + end] == shade; end++) {
                smallest = fmin(smallest, map->values[start + end]);
                largest = fmax(largest, map->values[start + end]);
            }
            if (end > first)
                text_printf(&path, "M%zu %zuh%zu", first, row, end - first);
        }
    }
    if (!path.length)
        return;
    const char *from = format_number(page->pool, map->unit, smallest);
    const char *to = format_number(page->pool, map->unit, largest);
    Node *element = node_add(node, "shade",
                             same(from, to) ? to : pool_printf(page->pool, "%s to %s", from, to));
    node_set(element, "colour", pool_printf(page->pool, "heat-%d", shade));
    node_set(element, "path", path.data);
}

static void draw_unknown(Page *page, Node *node, const Heatmap *map)
{
    Text path = text_new(page->pool);
    for (size_t row = 0; map->is_unknown && row < map->side; row++)
        if (map->is_unknown[row])
            text_printf(&path, "M0 %zuh%zu", row, map->side);
    if (!path.length)
        return;
    Node *element =
        node_add(node, "shade", words_text(page->words, &(Message){"topology.unknown"}));
    node_set(element, "colour", "heat-unknown");
    node_set(element, "path", path.data);
}

static void draw_ticks(Page *page, Node *node, const Heatmap *map)
{
    double step = fmax(plot_step(map->ranks, map->ranks > 1e4 ? TICKS / 2 : TICKS), 1);
    for (int i = 0; i * step < map->ranks; i++) {
        Node *tick = node_add(node, "tick", format_bare(page->pool, UNIT_RANK, i * step));
        node_set_number(tick, "at",
                        100 * (i * step + 0.5) / map->ranks_per_cell / (double)map->side);
    }
}

/*
 * Returns the tooltips, with a line for each cell that is not empty: its number, a tab and its
 * value.
 */
static const char *tips_of(Page *page, const Heatmap *map)
{
    Text tips = text_new(page->pool);
    for (size_t i = 0; i < map->side * map->side; i++)
        if (map->values[i] > 0)
            text_printf(&tips, "%zu\t%s\n", i,
                        format_number(page->pool, map->unit, map->values[i]));
    return tips.data;
}

void add_heatmap(Page *page, Node *parent, const Heatmap *map)
{
    Node *node = node_add(parent, "heatmap", NULL);
    Scale scale = scale_of(map);
    int *shades = NEW_ARRAY(page->pool, int, map->side * map->side);
    for (size_t i = 0; i < map->side * map->side; i++)
        shades[i] = shade_of(scale, map->values[i]);
    node_set(node, "title", map->title);
    node_set_number(node, "side", (double)map->side);
    node_set_number(node, "ranks", map->ranks);
    node_set_number(node, "ranks-per-cell", map->ranks_per_cell);
    if (scale.filled <= TIP_LIMIT)
        node_set(node, "tips", tips_of(page, map));
    for (int shade = SHADES; shade > 0; shade--)
        draw_shade(page, node, map, shades, shade);
    draw_unknown(page, node, map);
    draw_ticks(page, node, map);
}
