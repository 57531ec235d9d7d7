/* The Balance tab: how time, work and memory differ from rank to rank and node to node. */
#include "analysis/calls/calls.h"
#include "analysis/counters/counters.h"
#include "render/blocks/rank_chart.h"
#include "render/panels/calls.h"
#include "render/panels/nodes.h"
#include "render/panels/regions.h"
#include "render/tabs/pages.h"

enum { COUNTER_LIMIT = 8 };

typedef struct {
    const char *name, *colour;
    const double *values; /* one for each rank */
} Figure;

typedef LIST(Figure) Figures;

static const char *const order_keys[] = {"rank", "mpi", "own"};
static const char *const order_titles[] = {"By rank", "By MPI time", "Each sorted"};

/* Returns each rank's MPI time in each of the longest calls, and in all other calls together. */
static Figures time_by_call(Page *page, const Balance *balance, int64_t region)
{
    const Table *calls = table_of(page->run, &mpi_calls_table, region);
    double *rest = RANK_VALUES(page->pool, balance, mpi);
    Figures figures = {0};
    size_t count = calls->source == balance->source ? calls->rows.count : 0;
    for (size_t row = 0; row < count && row < COLOURED_CALLS; row++) {
        const char *call = table_text(calls, row, "call");
        Figure figure = {call, call_colour(page, &mpi_calls_table, call),
                         call_seconds_by_rank(page->run, region, call)};
        if (same(figure.colour, "Others") || same(table_text(calls, row, "role"), "startup") ||
            !(table_number(calls, row, "max_seconds") > balance->mpi.max / 200))
            continue;
        for (size_t i = 0; i < balance->ranks.count; i++)
            rest[i] = fmax(rest[i] - figure.values[i], 0);
        PUSH(page->pool, figures, figure);
    }
    PUSH(page->pool, figures,
         figures.count ? (Figure){"Other calls", "Others", rest} : (Figure){"In MPI", "MPI", rest});
    return figures;
}

static void add_time_detail(Page *page, RankChart chart)
{
    const Balance *balance = chart.balance;
    rank_chart_series(&chart, "User", "Computation", MARK_STACK,
                      RANK_VALUES(page->pool, balance, user));
    rank_chart_series(&chart, "System", "System", MARK_STACK,
                      RANK_VALUES(page->pool, balance, system));
    rank_chart_series(&chart, "Wall", "plain", MARK_LINE, RANK_VALUES(page->pool, balance, wall));
    rank_chart_series(&chart, "In MPI", "MPI", MARK_LINE, RANK_VALUES(page->pool, balance, mpi));
}

static RankChart add_order(Page *page, Node *views, const char *title, Unit unit, int64_t region,
                           RankOrder order)
{
    return add_rank_chart(page, add_keyed_view(views, order_keys[order], order_titles[order]),
                          title, unit, balance_of(page->run, region), order, region_slots(region));
}

static void draw_communication(Page *page, Node *parent, int64_t region)
{
    const Balance *balance = balance_of(page->run, region);
    if (!balance || !(balance->mpi.max > 0))
        return;
    Figures figures = time_by_call(page, balance, region);
    Node *views = add_views(parent, "order");
    for (RankOrder order = BY_RANK; order <= BY_MPI_TIME; order++) {
        RankChart chart = add_order(page, views, "MPI time by rank", UNIT_SECONDS, region, order);
        EACH (figure, figures)
            rank_chart_series(&chart, figure->name, figure->colour, MARK_STACK, figure->values);
    }
}

static void draw_time_detail(Page *page, Node *parent, int64_t region)
{
    const Balance *balance = balance_of(page->run, region);
    if (!balance || !known(balance->ranks.items[0].user))
        return;
    Node *views = add_views(parent, "order");
    for (RankOrder order = BY_RANK; order <= BY_MPI_TIME; order++)
        add_time_detail(page, add_order(page, views, "Times by rank", UNIT_SECONDS, region, order));
}

/*
 * Adds the figure as percentages of its largest value. It is left out unless at least two ranks
 * have it and it is above zero.
 */
static void add_scaled(Page *page, Figures *figures, const Balance *balance, Figure figure)
{
    Spread spread = {0};
    for (size_t i = 0; figure.values && i < balance->ranks.count; i++)
        spread_add(&spread, figure.values[i], 0);
    if (spread.count < 2 || !(spread.max > 0))
        return;
    double *scaled = NEW_ARRAY(page->pool, double, balance->ranks.count);
    for (size_t i = 0; i < balance->ranks.count; i++)
        scaled[i] = 100 * figure.values[i] / spread.max;
    PUSH(page->pool, *figures, (Figure){figure.name, figure.colour, scaled});
}

static void add_load_charts(Page *page, Node *parent, int64_t region, Figures figures)
{
    Node *views = figures.count ? add_views(parent, "order") : NULL;
    for (RankOrder order = BY_RANK; views && order <= BY_OWN_VALUE; order++) {
        RankChart chart = add_order(page, views, "Load by rank", UNIT_PERCENT, region, order);
        EACH (figure, figures)
            rank_chart_series(&chart, figure->name, figure->colour, MARK_LINE, figure->values);
    }
}

static void draw_load(Page *page, Node *parent, int64_t region)
{
    const Balance *balance = balance_of(page->run, region);
    if (!balance)
        return;
    Pool *pool = page->pool;
    const Figure all[] = {
        {balance->is_sampled ? "Main thread" : "Wall", "plain", RANK_VALUES(pool, balance, wall)},
        {"Computation", "Computation", RANK_VALUES(pool, balance, computing)},
        {"In MPI", "MPI", RANK_VALUES(pool, balance, mpi)},
        {"User", "Math", RANK_VALUES(pool, balance, user)},
        {"System", "System", RANK_VALUES(pool, balance, system)},
        {"Flops", "OMP", RANK_VALUES(pool, balance, flops)},
        {"Memory", "Memory", region ? NULL : RANK_VALUES(pool, balance, memory)},
        {"Switch sent", "String", region ? NULL : RANK_VALUES(pool, balance, sent)},
        {"Switch received", "IO", region ? NULL : RANK_VALUES(pool, balance, received)},
    };
    Figures figures = {0};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        add_scaled(page, &figures, balance, all[i]);
    add_load_charts(page, parent, region, figures);
}

static void draw_counters(Page *page, Node *parent, int64_t region)
{
    const Balance *balance = balance_of(page->run, region);
    const Table *counters = table_of(page->run, &counters_table, region);
    Figures figures = {0};
    for (size_t row = 0; balance && row < counters->rows.count && row < COUNTER_LIMIT; row++) {
        const char *event = table_text(counters, row, "event");
        add_scaled(page, &figures, balance,
                   (Figure){event, series_colour(row), counter_by_rank(page->run, region, event)});
    }
    add_load_charts(page, parent, region, figures);
}

static void draw_time(Page *page, Node *parent, int64_t region)
{
    const Balance *balance = balance_of(page->run, region);
    if (balance)
        add_time_by_rank(page, parent, balance, region_slots(region));
}

/* Adds a panel of charts by region, and removes it again if it has no chart. */
static void add_charts(Page *page, const char *id, const char *title, PanelWidth width,
                       RegionDrawer *draw)
{
    Node *panel = add_panel(page, id, title, width, balance_of(page->run, 0)->source);
    add_by_region(page, panel, draw);
    Node *views = node_find(panel, "views", NULL, NULL);
    if (views ? !views->children : !node_find(panel, "chart", NULL, NULL))
        node_remove(panel);
}

static void add_efficiencies(Page *page, const Balance *balance)
{
    Node *facts =
        add_facts(add_panel(page, "efficiencies", "Efficiencies", MINOR, balance->source));
    add_metric(page, facts, METRIC_PARALLEL_EFFICIENCY);
    add_metric(page, facts, METRIC_LOAD_BALANCE);
    add_inner_metric(page, facts, METRIC_LOAD_BALANCE_BETWEEN_NODES);
    add_inner_metric(page, facts, METRIC_LOAD_BALANCE_WITHIN_NODES);
    add_metric(page, facts, METRIC_COMMUNICATION_EFFICIENCY);
}

static void draw(Page *page)
{
    const Balance *balance = balance_of(page->run, 0);
    if (!balance || balance->ranks.count < 2)
        return;
    add_charts(page, "rank-times", "Computation and MPI by Rank", MAJOR, draw_time);
    add_efficiencies(page, balance);
    add_charts(page, "communication-balance", "Communication Balance by Task", HALF,
               draw_communication);
    add_charts(page, "time-detail", "Time Detail", HALF, draw_time_detail);
    add_charts(page, "task-load", "Load Balance by Task: Memory, Flops, Timings", HALF, draw_load);
    add_charts(page, "task-counters", "Load Balance by Task: HPM Counters", HALF, draw_counters);
    add_node_panels(page, balance);
    add_rank_table(page, balance);
}

const PageSpec balance_page = {"balance", "Balance", draw};
