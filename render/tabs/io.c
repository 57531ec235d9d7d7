/* The I/O tab: files, calls, the sizes of their requests, and the ranks that make them. */
#include "analysis/calls/calls.h"
#include "render/blocks/rank_chart.h"
#include "render/panels/calls.h"
#include "render/panels/files.h"
#include "render/panels/regions.h"
#include "render/panels/sizes.h"
#include "render/tabs/pages.h"

static void draw_calls(Page *page, Node *parent, int64_t region)
{
    add_calls(page, parent, table_of(page->run, &io_calls_table, region));
}

static void add_ranks(Page *page, const Table *calls)
{
    const Balance *balance = balance_of(page->run, 0);
    if (!balance || balance->ranks.count < 2 || balance->source != calls->source)
        return;
    Node *panel = add_panel(page, "io-by-rank", "I/O Time by Rank", HALF, balance->source);
    RankChart chart = add_rank_chart(page, panel, "I/O time by rank", UNIT_SECONDS, balance,
                                     BY_RANK, region_slots(0));
    rank_chart_series(&chart, "In I/O", "IO", MARK_STACK, RANK_VALUES(page->pool, balance, io));
}

static void add_sizes(Page *page)
{
    const Table *events = table_of(page->run, &io_events_table, 0);
    if (table_sum(events, "bytes") > 0)
        add_size_curves(page,
                        add_panel(page, "io-sizes", "Time by Request Size", HALF, events->source),
                        events, &io_calls_table, "seconds");
    Node *panel = add_panel(page, "io-events", "I/O Event Statistics", WIDE, events->source);
    if (events->rows.count)
        add_events(page, panel, events, &io_calls_table);
    else
        add_missing(page, panel, (Message){"io.no-events"});
}

static void draw(Page *page)
{
    add_file_panels(page);
    const Table *calls = table_of(page->run, &io_calls_table, 0);
    if (!calls->rows.count)
        return;
    add_by_region(page, add_panel(page, "io-calls", "I/O Time by Call", WIDE, calls->source),
                  draw_calls);
    add_ranks(page, calls);
    add_sizes(page);
}

const PageSpec io_page = {"io", "I/O", draw};
