#include "render/panels/call_sites.h"

#include "analysis/calls/call_sites.h"
#include "analysis/calls/calls.h"
#include "render/blocks/grid.h"
#include "render/panels/calls.h"

enum { SITE_LIMIT = 30 };

/* A note appears if the sites without a name have this share of the time. */
#define NOTABLE_PERCENT 10

static double unnamed_percent(const Table *sites)
{
    double seconds = 0;
    for (size_t row = 0; row < sites->rows.count; row++)
        if (table_text(sites, row, "site") && !table_text(sites, row, "file"))
            seconds += table_number(sites, row, "seconds");
    return 100 * ratio(seconds, table_sum(sites, "seconds"));
}

void add_call_sites(Page *page)
{
    const Table *sites = table_of(page->run, &call_sites_table, 0);
    if (!sites->rows.count)
        return;
    Node *panel = add_panel(page, "call-sites", "Call Sites", WIDE, sites->source);
    Grid grid = grid_of(page, sites, SITE_LIMIT);
    grid.key_columns = 4;
    grid.rest_colour = "Others";
    EACH (row, grid.rows)
        row->colour = call_colour(page, &mpi_calls_table, row->cells[0].text);
    grid_draw(&grid, panel, "call_sites",
              "call site function callers seconds* mpi_percent calls call_bytes"
              " min_seconds:min_rank max_seconds:max_rank");
    double unnamed = unnamed_percent(sites);
    if (unnamed > NOTABLE_PERCENT)
        add_missing(page, panel,
                    (Message){"sites.unnamed", {{"share", UNIT_PERCENT, NUMBER(unnamed)}}});
}
