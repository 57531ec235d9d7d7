#include "render/panels/hotspots.h"

#include "analysis/time/breakdown.h"
#include "render/panels/code.h"

#define SLIGHT 0.001 /* of the hottest row: less is folded, even where there is room for it */

Grid hotspot_grid(Page *page, const Hotspots *hotspots)
{
    Column *columns = copy_columns(page, hotspots_table.columns);
    /* The times of different threads cannot be added up, unless all threads do much the same. */
    if (!hotspots->is_uneven)
        columns[column_index(columns, "seconds")].fold = FOLD_SUM;
    return grid_new(page, columns);
}

static const char *colour_of(Page *page, const Hotspot *hotspot, const Hotspot *group)
{
    if (group || !hotspot->function)
        return activity_part((group ? group : hotspot)->activity).colour;
    return category_colour(page, hotspot->function->category);
}

Row *add_hotspot_row(Grid *grid, const Hotspot *hotspot, const Hotspot *group)
{
    Page *page = grid->page;
    grid->is_tree |= group != NULL;
    PUSH(page->pool, grid->rows,
         (Row){.cells = hotspot_row(page->pool, hotspot, group),
               .depth = group != NULL,
               .function = hotspot->function,
               .key = hotspot->function ? NULL : hotspot->name,
               .colour = colour_of(page, hotspot, group)});
    return &LAST(grid->rows);
}

const char *hotspot_figures(const Hotspots *hotspots)
{
    return hotspots->has_seconds ? "seconds* self_percent" : "self_percent*";
}

const char *hotspot_fragment(Page *page, const Hotspot *hotspot)
{
    if (!hotspot->function)
        return fragment_of(page->pool, "group", hotspot->name);
    return hotspot->is_main_place ? function_fragment(page, hotspot->function) : NULL;
}

static bool is_slight(const Hotspots *hotspots, const Hotspot *hotspot)
{
    const Hotspot *hottest = hotspots->all.items[0];
    return hotspots->has_seconds ? hotspot->seconds < SLIGHT * hottest->seconds
                                 : hotspot->self_percent < SLIGHT * hottest->self_percent;
}

void add_hottest(Page *page, Node *parent, const Hotspots *hotspots, size_t limit, const char *name,
                 const char *names)
{
    Grid grid = hotspot_grid(page, hotspots);
    EACH (item, hotspots->all) {
        const Hotspot *hotspot = *item;
        if (grid.rows.count && !(hotspot->seconds > 0) && !(hotspot->self_percent > 0))
            break; /* The remaining functions have no self time. */
        Row *row = add_hotspot_row(&grid, hotspot, NULL);
        row->is_minor = grid.rows.count > limit || is_slight(hotspots, hotspot);
        row->link = hotspot_fragment(page, hotspot);
    }
    grid_draw(&grid, parent, name,
              pool_printf(page->pool, "%s %s", names, hotspot_figures(hotspots)));
}
