/* The Summary tab: the verdict, where the time went, and why. */
#include "analysis/calls/calls.h"
#include "analysis/code/sampling.h"
#include "analysis/findings/verdict.h"
#include "analysis/part.h"
#include "analysis/time/breakdown.h"
#include "analysis/time/length.h"
#include "render/blocks/findings.h"
#include "render/blocks/grid.h"
#include "render/blocks/rank_chart.h"
#include "render/panels/allocation.h"
#include "render/panels/calls.h"
#include "render/panels/files.h"
#include "render/panels/hotspots.h"
#include "render/panels/rates.h"
#include "render/panels/regions.h"
#include "render/panels/workers.h"
#include "render/tabs/gpu.h"
#include "render/tabs/pages.h"

enum { TOP_ROWS = 8, TOP_CALLS = 5 };

#define NEGLIGIBLE_SHARE 0.0005 /* A part with less than this share would read as zero. */

/* Parts that are too thin to see would crowd the legend, so several of them are merged into one. */
static void add_time_bar(Page *page, Node *panel, const Account *account)
{
    TimeParts times = time_parts(page->run, account);
    double scale = account->is_timed ? 1 : 100 / account->length;
    double least = VISIBLE_SHARE * account->length;
    size_t thin = 0;
    EACH (time, times)
        thin += time->seconds < least;
    LIST(Part) parts = {0};
    Part rest = {.name = "All else", .colour = "plain"};
    EACH (time, times)
        if (time->seconds < (thin > 1 ? least : NEGLIGIBLE_SHARE * account->length))
            rest.value += time->seconds * scale;
        else
            PUSH(page->pool, parts,
                 (Part){
                     .name = time->title, .colour = time->colour, .value = time->seconds * scale});
    if (rest.value >= NEGLIGIBLE_SHARE * account->length * scale)
        PUSH(page->pool, parts, rest);
    add_shares(page, panel, account->is_timed ? UNIT_SECONDS : UNIT_PERCENT, parts.items,
               parts.count);
}

/* Without this, the bar would have more waiting than the table of MPI calls can explain. */
static void note_polling(Page *page, Node *panel, const Account *account)
{
    double seconds = account_polling_seconds(account);
    if (seconds >= VISIBLE_SHARE * account->length)
        add_note(page, panel, (Message){"bar.polling", {{"time", UNIT_SECONDS, NUMBER(seconds)}}});
}

/* Without this, the verdict would give more seconds than the bar under it shows. */
static void note_mean(Page *page, Node *panel, const Message *verdict)
{
    for (size_t i = 0; i < MESSAGE_ARGUMENTS; i++)
        if (same(verdict->arguments[i].name, "one_thread"))
            add_note(page, panel, (Message){"bar.mean"});
}

static void add_verdict(Page *page)
{
    Node *panel = add_panel(page, "verdict", "Verdict", WIDE, NULL);
    Message verdict = verdict_of(page->run);
    words_write(page->words, node_add(panel, "verdict", NULL), &verdict);
    const Account *account = account_of(page->run);
    if (account) {
        add_time_bar(page, panel, account);
        note_mean(page, panel, &verdict);
        note_polling(page, panel, account);
    }
    if (shown_part(page->run).name)
        node_set_flag(add_note(page, panel, part_note(page->run)), "part", true);
    if (account && seconds_are_estimated(page->run, account->source))
        add_note(page, panel, (Message){"seconds.estimated"});
    EACH (warning, page->run->warnings)
        node_set(node_add(panel, "note", warning->text), "kind", "warning");
}

static void add_ranks(Page *page, const Balance *balance)
{
    Node *panel = add_panel(page, "time-by-rank", "Time by rank", MINOR, balance->source);
    add_time_by_rank(page, panel, balance, region_slots(0) / 2);
    Node *facts = add_facts(panel);
    if (worker_efficiency_is_news(page->run))
        add_metric(page, facts, METRIC_WORKER_EFFICIENCY);
    add_metric(page, facts, METRIC_PARALLEL_EFFICIENCY);
    add_inner_metric(page, facts, METRIC_LOAD_BALANCE);
    add_inner_metric(page, facts, METRIC_COMMUNICATION_EFFICIENCY);
    node_set_flag(facts, "brief", true); /* The Balance tab explains these figures. */
    note_efficiencies(page, panel);
}

static void add_top_functions(Page *page)
{
    const Hotspots *hotspots = hotspots_of(page->run);
    if (!hotspots)
        return;
    Node *panel =
        add_panel(page, "top-functions", "Hottest functions", WIDE, hotspots->functions->source);
    add_hottest(page, panel, hotspots, TOP_ROWS, "functions", "name:module");
}

static void add_top_calls(Page *page)
{
    const Table *calls = table_of(page->run, &mpi_calls_table, 0);
    if (!calls->rows.count)
        return;
    size_t notable = count_notable_calls(calls, 1, calls->rows.count);
    Grid grid = grid_of(page, calls, notable < TOP_CALLS ? notable : TOP_CALLS);
    grid.hides_rest = notable <= TOP_CALLS;
    grid.colour = "MPI";
    grid.full_bar = run_duration(page->run);
    grid_draw(&grid, add_panel(page, "top-calls", "Longest MPI calls", WIDE, calls->source),
              "mpi_calls",
              with_spread(page, "call mean_seconds* wall_percent calls",
                          "min_seconds:min_rank max_seconds:max_rank"));
}

static void draw(Page *page)
{
    /* The chart must agree with the bar, which may rest on samples although timers exist. */
    const Account *account = account_of(page->run);
    const Balance *balance = account ? balance_in(page->run, account->source, 0) : NULL;
    balance = balance ? balance : balance_of(page->run, 0);
    balance = balance && balance->ranks.count > 1 ? balance : NULL;
    add_verdict(page);
    add_diagnosis(page, balance ? MAJOR : WIDE);
    if (balance)
        add_ranks(page, balance);
    add_allocation(page);
    add_top_functions(page);
    add_gpu_summary(page);
    add_region_rates(page, "top-regions", TOP_ROWS);
    /* Whoever measured neither flops nor memory traffic came for the metrics of another group. */
    if (!known(metric_value(page->run, METRIC_GFLOPS_PER_SECOND)) &&
        !known(metric_value(page->run, METRIC_MEMORY_GB_PER_SECOND)))
        add_group_metrics(page, "top-metrics", 1);
    add_top_files(page);
    if (!add_region_tree(page))
        add_top_calls(page);
}

const PageSpec summary_page = {"summary", "Summary", draw};
