/* The MPI tab: calls, their sizes, and who talks to whom. */
#include "analysis/calls/calls.h"
#include "analysis/source_notes.h"
#include "analysis/time/account.h"
#include "render/blocks/grid.h"
#include "render/panels/call_sites.h"
#include "render/panels/calls.h"
#include "render/panels/regions.h"
#include "render/panels/sizes.h"
#include "render/panels/topology.h"
#include "render/tabs/pages.h"

enum { OTHER_CALL_LIMIT = 30 };

static bool are_sampled(Page *page)
{
    const Account *account = sampled_account(page->run);
    const Table *calls = table_of(page->run, &mpi_calls_table, 0);
    return account && account->source == calls->source && !known(table_sum(calls, "calls"));
}

static void draw_calls(Page *page, Node *parent, int64_t region)
{
    add_calls(page, parent, table_of(page->run, &mpi_calls_table, region));
}

static void draw_events(Page *page, Node *parent, int64_t region)
{
    add_events(page, parent, table_of(page->run, &mpi_events_table, region), &mpi_calls_table);
}

static void draw_time_by_size(Page *page, Node *parent, int64_t region)
{
    add_size_curves(page, parent, table_of(page->run, &mpi_events_table, region), &mpi_calls_table,
                    "seconds");
}

static void draw_calls_by_size(Page *page, Node *parent, int64_t region)
{
    add_size_curves(page, parent, table_of(page->run, &mpi_events_table, region), &mpi_calls_table,
                    "calls");
}

static void note_partial(Page *page, Node *panel, const Source *source)
{
    double logged = source_notes(page->run, source)->ranks_with_events;
    double ranks = metric_value(page->run, METRIC_RANKS);
    if (logged < ranks)
        add_missing(page, panel,
                    (Message){"events.partial",
                              {{"logged", UNIT_COUNT, NUMBER(logged)},
                               {"ranks", UNIT_COUNT, NUMBER(ranks)}}});
}

static void note_detail(Page *page, Node *panel, const Source *source)
{
    Run *run = page->run;
    /* A tool that gives mean sizes has them for only some calls, so the difference is no error. */
    bool has_means = source_notes(run, source)->sizes_are_means;
    double covered = has_means ? MISSING : metric_value(run, METRIC_MPI_DETAIL_PERCENT);
    Message detail = {
        "events.detail",
        {{"detail", UNIT_PERCENT, NUMBER(covered)},
         {"error", UNIT_DURATION, NUMBER(fabs(metric_value(run, METRIC_MPI_ERROR_SECONDS)))},
         {"means", UNIT_ID, NUMBER(has_means ? 1 : MISSING)},
         {"bucketed", UNIT_ID,
          NUMBER(source_notes(run, source)->sizes_are_bucketed ? 1 : MISSING)}}};
    add_note(page, panel, detail);
}

static void add_size_panel(Page *page, const char *id, const char *title, RegionDrawer *draw)
{
    const Table *events = table_of(page->run, &mpi_events_table, 0);
    if (table_sum(events, "bytes") > 0)
        add_by_region(page, add_panel(page, id, title, HALF, events->source), draw);
}

static void add_sizes(Page *page)
{
    const Table *events = table_of(page->run, &mpi_events_table, 0);
    Node *panel =
        add_panel(page, "mpi-events", "Communication Event Statistics", WIDE, events->source);
    if (!events->rows.count) {
        add_missing(page, panel,
                    (Message){are_sampled(page) ? "events.sampled" : "events.missing"});
        return;
    }
    add_by_region(page, panel, draw_events);
    note_partial(page, panel, events->source);
    note_detail(page, panel, events->source);
    add_size_panel(page, "time-by-size", "Buffer Size Distribution: Time", draw_time_by_size);
    add_size_panel(page, "calls-by-size", "Buffer Size Distribution: Calls", draw_calls_by_size);
}

static void draw(Page *page)
{
    const Table *calls = table_of(page->run, &mpi_calls_table, 0);
    if (!calls->rows.count) {
        add_call_sites(page);
        return;
    }
    Node *panel = add_panel(page, "mpi-calls", "MPI Time by Call", WIDE, calls->source);
    add_by_region(page, panel, draw_calls);
    if (are_sampled(page))
        add_note(page, panel, (Message){"calls.sampled"});
    if (source_notes(page->run, calls->source)->wall_includes_startup)
        add_note(page, panel, (Message){"calls.startup"});
    add_call_sites(page);
    add_region_statistics(page);
    add_sizes(page);
    add_topology(page);
    const Table *others = table_of(page->run, &other_calls_table, 0);
    if (others->rows.count)
        add_table(page, add_panel(page, "other-calls", "Other Libraries", WIDE, others->source),
                  others, OTHER_CALL_LIMIT,
                  "call seconds* wall_percent calls call_seconds max_seconds:max_rank");
}

const PageSpec mpi_page = {"mpi", "MPI", draw};
