#include "render/panels/calls.h"

#include "render/blocks/grid.h"

enum { CALL_LIMIT = 40, EVENT_LIMIT = 25, REGION_ROWS = 12, FEWEST_EVENTS = 10 };

#define NEGLIGIBLE_WALL_PERCENT 0.01

size_t count_notable_calls(const Table *calls, size_t fewest, size_t most)
{
    size_t count = fewest;
    while (count < most && count < calls->rows.count &&
           !(table_number(calls, count, "wall_percent") < NEGLIGIBLE_WALL_PERCENT))
        count++;
    return count;
}

const char *call_colour(Page *page, const TableSpec *calls, const char *call)
{
    /* The colour series-1 is left out, because it looks like that of computation. */
    static const char *const colours[] = {"series-2",  "series-3",  "series-4", "series-5",
                                          "series-6",  "series-7",  "series-8", "series-9",
                                          "series-10", "series-11", "series-12"};
    const Table *table = table_of(page->run, calls, 0);
    for (size_t row = 0; row < table->rows.count && row < COUNT_OF(colours); row++)
        if (same(table_text(table, row, "call"), call))
            return colours[row];
    return "Others";
}

static void add_call_shares(Page *page, Node *parent, const Table *calls)
{
    Part parts[COLOURED_CALLS + 1] = {[COLOURED_CALLS] = {"Other calls", "Others", 0}};
    double whole = table_sum(calls, "seconds");
    for (size_t row = 0, count = 0; row < calls->rows.count; row++) {
        const char *call = table_text(calls, row, "call");
        Part part = {call, call_colour(page, calls->spec, call),
                     100 * ratio(table_number(calls, row, "seconds"), whole)};
        if (same(part.colour, "Others") || !(part.value >= 0.5) || count == COLOURED_CALLS)
            parts[COLOURED_CALLS].value += known_or(part.value, 0);
        else
            parts[count++] = part;
    }
    if (whole > 0)
        add_shares(page, parent, UNIT_PERCENT, parts, COUNT_OF(parts))->whole = whole;
}

static Grid coloured_grid(Page *page, const Table *table, size_t limit, const TableSpec *calls)
{
    Grid grid = grid_of(page, table, table->scope && limit > REGION_ROWS ? REGION_ROWS : limit);
    grid.rest_colour = "Others";
    EACH (row, grid.rows)
        row->colour = call_colour(page, calls, row->cells[0].text);
    return grid;
}

const char *with_spread(Page *page, const char *layout, const char *spread)
{
    return metric_value(page->run, METRIC_RANKS) == 1
               ? layout
               : pool_printf(page->pool, "%s %s", layout, spread);
}

void add_calls(Page *page, Node *parent, const Table *calls)
{
    if (!calls->rows.count)
        return;
    add_call_shares(page, parent, calls);
    Grid grid = coloured_grid(page, calls, CALL_LIMIT, calls->spec);
    EACH (row, grid.rows)
        if (!calls->scope)
            row->id = fragment_of(page->pool, "call", row->cells[0].text);
    grid_draw(&grid, parent, calls->spec->name,
              with_spread(page, "call seconds* mpi_percent wall_percent calls call_seconds bytes",
                          "mean_seconds min_seconds:min_rank max_seconds:max_rank"));
}

void add_events(Page *page, Node *parent, const Table *events, const TableSpec *calls)
{
    if (!events->rows.count)
        return;
    size_t limit = count_notable_calls(events, FEWEST_EVENTS, EVENT_LIMIT);
    Grid grid = coloured_grid(page, events, limit, calls);
    grid.key_columns = 2;
    grid_draw(&grid, parent, events->spec->name,
              "call bytes seconds* calls min_seconds max_seconds mpi_percent wall_percent");
}
