#include "render/panels/regions.h"

#include "analysis/calls/region_parts.h"
#include "analysis/findings/findings.h"
#include "render/blocks/grid.h"
#include "render/format.h"
#include "render/panels/calls.h"

enum { MAIN_REGIONS = 4, TITLE_LIMIT = 32, REGION_LIMIT = 60 };

/*
 * Returns false if there was nothing to draw. The view then says so, because without it the panel
 * would show the whole run while the rest of its tab shows this region.
 */
static bool draw_view(Page *page, Node *view, int64_t region, RegionDrawer *draw)
{
    draw(page, view, region);
    if (view->children)
        return true;
    add_note(page, view, (Message){"regions.nothing"});
    return false;
}

void add_by_region(Page *page, Node *parent, RegionDrawer *draw)
{
    Regions regions = main_regions(page->run, MAIN_REGIONS);
    /*
     * Even a run without regions gets a view, so that it matches the view of a run with regions. A
     * single view shows no button.
     */
    Node *views = add_views(parent, "region");
    bool has_drawn = draw_view(page, add_keyed_view(views, "", "Whole run"), 0, draw);
    EACH (region, regions) {
        const char *title = format_name(page->pool, region_title(region), TITLE_LIMIT);
        has_drawn |= draw_view(page, add_keyed_view(views, region->name, title), region->id, draw);
    }
    if (!has_drawn)
        node_remove(views);
}

size_t region_slots(int64_t region)
{
    return region ? 64 : 128;
}

static bool is_blamed(Findings findings, const Region *region)
{
    EACH (finding, findings)
        if ((*finding)->at.region && same((*finding)->at.region->path, region->path))
            return true;
    return false;
}

Regions shown_regions(Page *page)
{
    const Regions *all = regions_of(page->run);
    Regions longest = longest_regions(page->run, REGION_LIMIT), shown = {0};
    if (longest.count == all->count)
        return longest;
    Findings findings = diagnosis_of(page->run)->findings;
    Interner ids = {.pool = page->pool};
    EACH (region, longest)
        intern(&ids, KEY(region->id));
    /* Going backwards meets a region before its parent, which must be shown with it. */
    for (size_t i = all->count; i-- > 0;) {
        const Region *region = &all->items[i];
        if (is_blamed(findings, region) || intern_find(&ids, KEY(region->id)) != NOT_FOUND) {
            intern(&ids, KEY(region->id));
            intern(&ids, KEY(region->parent));
        }
    }
    EACH (region, *all)
        if (intern_find(&ids, KEY(region->id)) != NOT_FOUND)
            PUSH(page->pool, shown, *region);
    return shown;
}

static const Column tree_columns[] = {
    {"name", "Region or call", UNIT_CODE},
    {"mean_seconds", "Mean per rank", UNIT_SECONDS,
     "The mean time of the ranks that entered the region.", FOLD_SUM},
    {"run_percent", "% of run", UNIT_PERCENT,
     "Its share of the run's time, averaged over all ranks.", FOLD_SUM},
    {"min_seconds", "Least", UNIT_SECONDS},
    {"min_rank", "Rank with least", UNIT_RANK},
    {"max_seconds", "Most", UNIT_SECONDS},
    {"max_rank", "Rank with most", UNIT_RANK},
    {NULL},
};

static Row *add_spread(Grid *grid, int depth, const char *name, Spread spread)
{
    spread = spread_result(spread);
    return grid_add(grid, depth,
                    VALUES(TEXT(name), NUMBER(spread_mean(spread)),
                           NUMBER(region_run_percent(grid->page->run, spread.sum)),
                           NUMBER(spread.min), NUMBER(spread.min_at), NUMBER(spread.max),
                           NUMBER(spread.max_at)));
}

static void add_activities(Grid *grid, const Region *region)
{
    RegionParts activities = region_parts(grid->page->run, region);
    EACH (activity, activities) {
        Row *row = add_spread(grid, region->depth + 1, activity->name, activity->seconds);
        row->colour = activity->category;
        row->is_minor = activity->is_minor;
    }
}

static void add_region(Grid *grid, Regions regions, const Region *region)
{
    Page *page = grid->page;
    Row *row = add_spread(grid, region->depth,
                          region->is_rest ? region_title(region) : region->name, region->wall);
    row->id = pool_printf(page->pool, "region-%lld", (long long)region->id);
    row->is_open = region == regions.items;
    Spread own = region_own_seconds(regions, region);
    size_t inner = 0;
    EACH (other, regions)
        if (other->parent == region->id) {
            add_region(grid, regions, other);
            inner++;
        }
    /*
     * An outer region's calls include those of its inner regions, so listing both would count them
     * twice.
     */
    if (!inner)
        add_activities(grid, region);
    else if (own.sum > SLIGHT_SHARE * region->wall.sum)
        add_spread(grid, region->depth + 1, words_text(page->words, &(Message){"regions.own"}),
                   own);
}

static void note_hidden(Page *page, Node *panel, size_t shown)
{
    size_t count = regions_of(page->run)->count;
    if (shown < count)
        add_note(page, panel,
                 (Message){"regions.hidden", {{"count", UNIT_COUNT, NUMBER(count - shown)}}});
}

bool add_region_tree(Page *page)
{
    Regions regions = shown_regions(page);
    if (!regions.count)
        return false;
    Node *panel = add_panel(page, "regions", "Regions", WIDE, balance_of(page->run, 0)->source);
    Grid grid = grid_new(page, tree_columns);
    grid.inner_rest = "rows.calls";
    grid.rest_colour = "MPI";
    grid.is_cut = regions.count < regions_of(page->run)->count;
    grid.full_bar = balance_of(page->run, 0)->wall.max;
    EACH (region, regions)
        if (!region->depth)
            add_region(&grid, regions, region);
    grid_draw(&grid, panel, "region_times",
              with_spread(page, "name mean_seconds* run_percent",
                          "min_seconds:min_rank max_seconds:max_rank"));
    note_hidden(page, panel, regions.count);
    return true;
}

void add_region_statistics(Page *page)
{
    const Regions *all = regions_of(page->run);
    Regions shown = shown_regions(page);
    const Table *table = table_of(page->run, &regions_table, 0);
    if (!shown.count || table->rows.count != all->count)
        return;
    Node *panel = add_panel(page, "region-statistics", "Regions", WIDE, table->source);
    Grid grid = grid_new(page, regions_table.columns);
    grid.is_cut = shown.count < all->count;
    size_t width = columns_count(grid.columns), place = 0;
    EACH (region, shown) {
        while (all->items[place].id != region->id)
            place++;
        Value *cells = NEW_ARRAY(page->pool, Value, width);
        memcpy(cells, table->rows.items[place], width * sizeof *cells);
        cells[0] = TEXT(region->is_rest ? region_title(region) : region->name);
        grid_add(&grid, region->depth, (Values){cells, width})->is_open = !region->depth;
    }
    grid_draw(&grid, panel, "regions",
              "region mean_seconds* mean_mpi_seconds wall_percent mpi_percent ranks entries"
              " gflops_per_second load_balance parallel_efficiency");
    note_hidden(page, panel, shown.count);
}
