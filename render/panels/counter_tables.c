#include "render/panels/counter_tables.h"

#include "analysis/time/regions.h"
#include "render/blocks/grid.h"
#include "render/panels/regions.h"

enum { COUNTER_LIMIT = 200, SCOPE_LIMIT = 256 };

#define PLACE_METRICS                                                                              \
    "cpu_seconds ipc ghz gflops_per_second back_end_fraction branch_mpki l1d_mpki l2_mpki l3_mpki" \
    " watts switches_per_second faults_per_second"

Node *add_set_panel(Page *page, const CounterSet *set, const char *id, const char *title,
                    PanelWidth width)
{
    bool is_taken = node_find(page->node, "panel", "id", id);
    Node *panel = add_panel(page, id, title, width, set->source);
    if (is_taken)
        node_set(panel, "id", pool_printf(page->pool, "%s-of-%zu", id, set->source->index + 1));
    return panel;
}

static Grid places_grid(Page *page, const char *heading)
{
    LIST(Column) columns = {0};
    PUSH(page->pool, columns, (Column){"place", heading, UNIT_CODE});
    for (Span rest = span_of(PLACE_METRICS), key; span_split(&rest, ' ', &key);)
        PUSH(page->pool, columns, *counter_column(key));
    PUSH(page->pool, columns, (Column){NULL});
    return grid_new(page, columns.items);
}

/* Adds a row, and returns false if it has no figures. */
static bool add_place(Grid *grid, const char *name, Quantities *quantities)
{
    size_t width = columns_count(grid->columns);
    Value *cells = NEW_ARRAY(grid->page->pool, Value, width);
    bool has_any = false;
    cells[0] = TEXT(name);
    for (size_t i = 1; i < width; i++) {
        cells[i] = NUMBER(quantity_value(quantities, grid->columns[i].key));
        has_any |= known(cells[i].number);
    }
    grid_add(grid, 0, (Values){cells, width});
    return has_any;
}

static Node *draw_places(Grid *grid, const CounterSet *set, const char *id, const char *title)
{
    Node *panel = add_set_panel(grid->page, set, id, title, WIDE);
    grid->colour = "series-1";
    grid_draw(grid, panel, id,
              pool_printf(grid->page->pool, "place cpu_seconds*%s", strchr(PLACE_METRICS, ' ')));
    return panel;
}

static void add_scopes(Page *page, const CounterSet *set)
{
    CounterScopes scopes = counter_scopes(page->run, set);
    Grid grid = places_grid(page, "Scope");
    grid.is_cut = scopes.count > SCOPE_LIMIT;
    bool has_any = false;
    for (size_t i = 0; i < scopes.count && i < SCOPE_LIMIT; i++)
        has_any |= add_place(&grid, scopes.items[i].name, scopes.items[i].quantities);
    if (!has_any)
        return;
    Node *panel = draw_places(&grid, set, "counter-scopes",
                              set->ranks > 1 ? "By Rank" : "By Thread, CPU or Socket");
    add_note(page, panel,
             (Message){"counters.scopes",
                       {{"more", UNIT_COUNT,
                         NUMBER(scopes.count > SCOPE_LIMIT ? (double)(scopes.count - SCOPE_LIMIT)
                                                           : MISSING)}}});
}

static bool has_regions(Page *page, const CounterSet *set)
{
    const Balance *balance = balance_of(page->run, 0);
    return balance && balance->source == set->source;
}

static void add_regions(Page *page, const CounterSet *set)
{
    Regions regions = shown_regions(page);
    Grid grid = places_grid(page, "Region");
    grid.is_cut = regions.count < regions_of(page->run)->count;
    bool has_any = false;
    EACH (region, regions)
        has_any |=
            add_place(&grid, region_title(region),
                      counter_set(page->run, set->source, region->id)->domains.items->quantities);
    if (has_any && regions.count > 1)
        draw_places(&grid, set, "counter-regions", "By Region");
}

void add_counter_places(Page *page, const CounterSet *set)
{
    add_scopes(page, set);
    if (has_regions(page, set))
        add_regions(page, set);
}

static void add_statistics(Page *page, Node *parent, const CounterSet *set)
{
    Grid grid = grid_new(page, counters_table.columns);
    grid.hides_rest = true; /* Counts of different events cannot be added up. */
    bool took_turns = false;
    EACH (counter, set->counters) {
        bool is_minor = grid.rows.count >= COUNTER_LIMIT;
        grid_add(&grid, 0, counter_row(page->run, set, counter))->is_minor = is_minor;
        took_turns |= counter->running_percent < 100;
    }
    grid_draw(&grid, parent, "counters",
              pool_printf(page->pool,
                          "event value unit state per_second ranks mean min:min_rank "
                          "max:max_rank%s variation_percent",
                          took_turns ? " running_percent" : ""));
    if (set->counters.count > COUNTER_LIMIT)
        add_note(page, parent,
                 (Message){"counters.more",
                           {{"count", UNIT_COUNT, NUMBER(set->counters.count - COUNTER_LIMIT)}}});
}

static void draw_region(Page *page, Node *parent, int64_t region)
{
    add_statistics(page, parent, counter_set(page->run, balance_of(page->run, 0)->source, region));
}

Node *add_counter_statistics(Page *page, const CounterSet *set)
{
    Node *panel = add_set_panel(page, set, "counter-statistics", "Counter Statistics", WIDE);
    if (has_regions(page, set))
        add_by_region(page, panel, draw_region);
    else if (set->counters.count) /* `perf stat --topdown` gives shares but no counts. */
        add_statistics(page, panel, set);
    return panel;
}
