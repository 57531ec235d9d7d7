#include "site/losses.h"

#include <time.h>

#include "render/blocks/chart.h"

enum { FEW_RUNS = 5, WORST_LIMIT = 10, CAUSE_LIMIT = 5, TOP_LIMIT = 5, PERIOD_LIMIT = 62 };
enum { DAY_SECONDS = 86400 };

/* This share of the runs, the oldest, has no say in how far back the chart over time goes. */
#define OLDEST_SHARE 0.05

static const Column share_columns[] = {
    {.key = "cause", .heading = "Cause", .unit = UNIT_TEXT},
    {.key = "program", .heading = "Program", .unit = UNIT_TEXT},
    {.key = "user", .heading = "User", .unit = UNIT_TEXT},
    {.key = "state", .heading = "State", .unit = UNIT_TEXT},
    {.key = "runs", .heading = "Runs", .unit = UNIT_COUNT},
    {.key = "core_hours", .heading = "Core-hours", .unit = UNIT_NUMBER},
    {.key = "lost_core_hours", .heading = "Lost core-hours", .unit = UNIT_NUMBER},
    {.key = "share", .heading = "Of all lost", .unit = UNIT_FRACTION},
    {.key = NULL},
};

static Value name_in(const IndexRow *row, IndexColumn column)
{
    return index_row_text(row, column) ? row->cells[column] : TEXT("(unknown)");
}

/* `lost` is the loss of all runs. */
static Grid share_grid(SiteDoc *doc, RunIndexParts parts, size_t limit, double lost)
{
    Grid grid = grid_new(&doc->page, share_columns);
    for (size_t i = 0; i < parts.count && i < limit; i++) {
        RunIndex runs = parts.items[i];
        const IndexRow *any = LAST(runs);
        double own = run_index_sum(runs, INDEX_LOST);
        grid_add(&grid, 0,
                 VALUES(name_in(any, INDEX_CAUSE), TEXT(program_name(any)),
                        name_in(any, INDEX_USER), name_in(any, INDEX_STATE), NUMBER(runs.count),
                        hours_value(run_index_sum(runs, INDEX_CORE_HOURS)), hours_value(own),
                        NUMBER(own / lost)));
    }
    return grid;
}

static void draw_headline(SiteDoc *doc, RunIndex rows, RunIndex worst)
{
    Page *page = &doc->page;
    double lost = run_index_sum(rows, INDEX_LOST), unjudged = MISSING;
    EACH (row, rows)
        if (!known(index_row_number(*row, INDEX_LOST)))
            unjudged = add_known(unjudged, index_row_number(*row, INDEX_CORE_HOURS));
    Node *panel = add_panel(page, "lost", "Lost core-hours", WIDE, NULL);
    Message headline = {
        .key = "site.lost",
        .arguments = {{"lost", UNIT_NUMBER, NUMBER(lost)},
                      {"share", UNIT_FRACTION, NUMBER(1 - run_index_efficiency(rows))},
                      {"runs", UNIT_COUNT, NUMBER(worst.count)},
                      {"worst", UNIT_FRACTION, NUMBER(run_index_sum(worst, INDEX_LOST) / lost)}}};
    words_write(page->words, node_add(panel, "verdict", NULL), &headline);
    if (unjudged > 0)
        add_note(page, panel,
                 (Message){.key = "site.unjudged",
                           .arguments = {{"hours", UNIT_NUMBER, NUMBER(unjudged)}}});
}

static void draw_causes(SiteDoc *doc, RunIndexParts causes, double lost)
{
    Node *panel = add_panel(&doc->page, "lost-by-cause", "Causes", WIDE, NULL);
    Grid grid = share_grid(doc, causes, causes.count, lost);
    for (size_t i = 0; i < grid.rows.count; i++)
        grid.rows.items[i].colour = i < CAUSE_LIMIT ? series_colour(i) : "plain";
    grid_draw(&grid, panel, "causes", "cause lost_core_hours* share runs");
}

/* Days since 1970; missing for a run without a date. */
static double day_number(const IndexRow *row)
{
    struct tm parts = {0};
    const char *started = index_row_text(row, INDEX_STARTED);
    return started && strptime(started, "%Y-%m-%d", &parts) ? (double)timegm(&parts) / DAY_SECONDS
                                                            : MISSING;
}

static const char *day_text(Pool *pool, double day)
{
    time_t moment = (time_t)day * DAY_SECONDS;
    struct tm parts = {0};
    gmtime_r(&moment, &parts);
    return pool_printf(pool, "%d-%02d-%02d", parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday);
}

static int by_day(const void *left, const void *right)
{
    return COMPARE(*(const double *)left, *(const double *)right);
}

static Numbers sorted_days(Pool *pool, RunIndex rows)
{
    Numbers days = {0};
    EACH (row, rows) {
        double day = day_number(*row);
        if (known(day))
            PUSH(pool, days, day);
    }
    SORT(days, by_day);
    return days;
}

/*
 * A few very old runs would squeeze all others into a few bars. So the chart goes back at most
 * twice as far as the others need. `days` are sorted, and there are at least two.
 */
static double first_day_drawn(Numbers days)
{
    double last = LAST(days);
    double needed = last - days.items[(size_t)ceil(OLDEST_SHARE * (double)days.count)] + 1;
    double reach = fmax(2 * needed, PERIOD_LIMIT);
    EACH (day, days)
        if (last - *day < reach)
            return *day;
    return last;
}

/*
 * A bar for each day or, over a longer time, for each week or several weeks. Runs before the first
 * day share one more bar.
 */
static void draw_history(SiteDoc *doc, RunIndex losers, RunIndexParts causes)
{
    Page *page = &doc->page;
    Numbers dates = sorted_days(page->pool, losers);
    if (!dates.count || LAST(dates) == dates.items[0])
        return;
    double first = first_day_drawn(dates), days = LAST(dates) - first + 1;
    size_t earlier = dates.items[0] < first;
    double step = days <= PERIOD_LIMIT ? 1 : 7 * ceil(days / (7 * PERIOD_LIMIT));
    Chart *chart =
        add_chart(page, add_panel(page, "lost-over-time", "Over time", WIDE, NULL),
                  "Lost core-hours over time", UNIT_NUMBER, earlier + (size_t)ceil(days / step));
    chart->y_title = "Lost core-hours";
    chart->x_title =
        words_text(page->words, &(Message){.key = "site.period",
                                           .arguments = {{"days", UNIT_COUNT, NUMBER(step)}}});
    if (earlier)
        chart->slots[0] =
            (Slot){.label = "Earlier",
                   .title = pool_printf(page->pool, "Before %s", day_text(page->pool, first))};
    for (size_t i = earlier; i < chart->slot_count; i++)
        chart->slots[i].label = day_text(page->pool, first + (double)(i - earlier) * step);
    Series *series = NULL;
    for (size_t i = 0; i < causes.count; i++) {
        if (i < CAUSE_LIMIT)
            series = chart_series(chart, name_in(LAST(causes.items[i]), INDEX_CAUSE).text,
                                  series_colour(i), MARK_STACK);
        else if (i == CAUSE_LIMIT)
            series = chart_series(chart, "All else", "plain", MARK_STACK);
        EACH (row, causes.items[i]) {
            double day = day_number(*row);
            double slot = day < first ? 0 : (double)earlier + floor((day - first) / step);
            if (known(slot))
                series->values[(size_t)slot] =
                    add_known(series->values[(size_t)slot], index_row_number(*row, INDEX_LOST));
        }
    }
}

static void draw_top(SiteDoc *doc, Node *panel, RunIndex rows, IndexColumn column)
{
    Pool *pool = doc->page.pool;
    Grid grid = share_grid(doc, run_index_ranked(pool, rows, column, INDEX_LOST), TOP_LIMIT,
                           run_index_sum(rows, INDEX_LOST));
    grid_draw(&grid, panel, node_get(panel, "id"),
              pool_printf(pool, "%s lost_core_hours* share", index_columns[column].key));
}

/* A job that was stopped may have saved its work, so its core-hours are listed but not lost. */
static void draw_states(SiteDoc *doc, RunIndex rows)
{
    Page *page = &doc->page;
    RunIndex jobs = {0};
    EACH (row, rows)
        if (index_row_text(*row, INDEX_STATE))
            PUSH(page->pool, jobs, *row);
    RunIndexParts states = run_index_ranked(page->pool, jobs, INDEX_STATE, INDEX_CORE_HOURS);
    if (states.count < 2)
        return;
    Grid grid = share_grid(doc, states, states.count, MISSING);
    grid_draw(&grid, add_panel(page, "job-states", "How the jobs ended", WIDE, NULL), "job-states",
              "state core_hours* runs");
}

void draw_losses(SiteDoc *doc, RunIndex rows)
{
    Page *page = &doc->page;
    RunIndex losers = run_index_most_wasteful(page->pool, rows, rows.count), worst = losers;
    if (!losers.count || rows.count <= FEW_RUNS)
        return;
    worst.count = worst.count < WORST_LIMIT ? worst.count : WORST_LIMIT;
    RunIndexParts causes = run_index_ranked(page->pool, losers, INDEX_CAUSE, INDEX_LOST);
    site_doc_tab(doc, "losses", "Losses");
    draw_headline(doc, rows, worst);
    draw_causes(doc, causes, run_index_sum(rows, INDEX_LOST));
    add_runs(doc, add_panel(page, "most-lost", "The runs to look at first", WIDE, NULL), worst,
             "label program started user cores seconds parallel_efficiency lost_core_hours* "
             "verdict");
    draw_history(doc, losers, causes);
    draw_top(doc, add_panel(page, "top-programs", "Programs that lost most", HALF, NULL), rows,
             INDEX_PROGRAM);
    draw_top(doc, add_panel(page, "top-users", "Users who lost most", HALF, NULL), rows,
             INDEX_USER);
    draw_states(doc, rows);
}
