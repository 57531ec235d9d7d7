/* The Summary tab: the verdict, where the time went, and why. */
#include "analysis/calls/calls.h"
#include "analysis/code/functions.h"
#include "analysis/findings/verdict.h"
#include "analysis/time/breakdown.h"
#include "render/blocks/findings.h"
#include "render/blocks/grid.h"
#include "render/blocks/rank_chart.h"
#include "render/panels/calls.h"
#include "render/panels/code.h"
#include "render/panels/regions.h"
#include "render/tabs/gpu.h"
#include "render/tabs/pages.h"

enum { TOP_ROWS = 8 };

static void add_time_bar(Page *page, Node *panel, const Account *account)
{
    TimeParts times = time_parts(page->run, account);
    Part *parts = NEW_ARRAY(page->pool, Part, times.count);
    double scale = account->is_timed ? 1 : 100 / account->length;
    for (size_t i = 0; i < times.count; i++)
        parts[i] =
            (Part){times.items[i].title, times.items[i].colour, times.items[i].seconds * scale};
    add_shares(page, panel, account->is_timed ? UNIT_SECONDS : UNIT_PERCENT, parts, times.count);
}

static void add_verdict(Page *page)
{
    Node *panel = add_panel(page, "verdict", "Verdict", WIDE, NULL);
    Phrase verdict = verdict_of(page->run);
    words_write(page->words, node_add(panel, "verdict", NULL), &verdict);
    if (account_of(page->run))
        add_time_bar(page, panel, account_of(page->run));
    EACH (warning, page->run->warnings)
        node_set(node_add(panel, "note", warning->text), "kind", "warning");
}

static void add_ranks(Page *page, const Balance *balance)
{
    Node *panel = add_panel(page, "time-by-rank", "Time by rank", MINOR, balance->source);
    add_time_by_rank(page, panel, balance, region_slots(0) / 2);
    Node *facts = add_facts(panel);
    add_metric(page, facts, METRIC_PARALLEL_EFFICIENCY);
    add_inner_metric(page, facts, METRIC_LOAD_BALANCE);
    add_inner_metric(page, facts, METRIC_COMMUNICATION_EFFICIENCY);
    node_set_flag(facts, "brief", true); /* the Balance tab explains them */
}

static void add_top_functions(Page *page)
{
    const Table *functions = table_of(page->run, &functions_table, 0);
    if (!functions->rows.count)
        return;
    Node *panel = add_panel(page, "top-functions", "Hottest functions", WIDE, functions->source);
    size_t hot = 1; /* the rest are only callers */
    while (hot < TOP_ROWS && hot < functions->rows.count &&
           table_number(functions, hot, "self_percent") > 0)
        hot++;
    Grid grid = function_grid(page, hot);
    grid.hides_rest =
        hot < functions->rows.count && table_number(functions, hot, "self_percent") == 0;
    grid_draw(&grid, panel, functions->spec->name, "name module self_percent* self_seconds");
}

static void add_top_calls(Page *page)
{
    const Table *calls = table_of(page->run, &mpi_calls_table, 0);
    if (!calls->rows.count)
        return;
    Grid grid = grid_of(page, calls, TOP_ROWS - 3);
    grid.colour = "MPI";
    grid.full_bar = metric_value(page->run, METRIC_WALL_SECONDS);
    grid_draw(&grid, add_panel(page, "top-calls", "Longest MPI calls", WIDE, calls->source),
              "mpi_calls",
              with_spread(page, "call mean_seconds* wall_percent calls",
                          "min_seconds:min_rank max_seconds:max_rank"));
}

static void draw(Page *page)
{
    const Balance *balance = balance_of(page->run, 0);
    balance = balance && balance->ranks.count > 1 ? balance : NULL;
    add_verdict(page);
    add_diagnosis(page, balance ? MAJOR : WIDE);
    if (balance)
        add_ranks(page, balance);
    add_top_functions(page);
    add_gpu_summary(page);
    if (!add_region_tree(page))
        add_top_calls(page);
}

const PageSpec summary_page = {"summary", "Summary", draw};
