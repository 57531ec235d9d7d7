/* The Global tab: the figures of the whole run, and what was run where. */
#include "analysis/io/io_tables.h"
#include "analysis/source_notes.h"
#include "analysis/time/account.h"
#include "analysis/time/balance.h"
#include "analysis/time/job.h"
#include "render/blocks/grid.h"
#include "render/format.h"
#include "render/panels/buckets.h"
#include "render/panels/compilation.h"
#include "render/panels/properties.h"
#include "render/panels/rank_figures.h"
#include "render/panels/speedups.h"
#include "render/panels/usage.h"
#include "render/panels/workers.h"
#include "render/tabs/pages.h"
#include "store/vocabulary.h"

static void add_memory(Page *page, Node *panel, Node *facts)
{
    double measured = metric_value(page->run, METRIC_MEMORY_RANKS);
    if (add_metric(page, facts, METRIC_MEMORY_BYTES) &&
        measured < metric_value(page->run, METRIC_PROCESSES))
        add_note(page, panel,
                 (Message){"memory.estimated", {{"ranks", UNIT_COUNT, NUMBER(measured)}}});
}

/* If only some ranks logged their peers, the bytes sent are a lower bound. */
static void add_traffic(Page *page, Node *panel, Node *facts)
{
    Metric sent = metric_of(page->run, METRIC_MATRIX_BYTES_SENT);
    double logged =
        known(sent.value) ? source_notes(page->run, sent.source)->ranks_with_peers : MISSING;
    if (logged < metric_value(page->run, METRIC_RANKS)) {
        add_lower_bound(page, facts, sent.column, sent.value);
        add_note(page, panel,
                 (Message){"traffic.partial", {{"ranks", UNIT_COUNT, NUMBER(logged)}}});
    } else {
        add_metric(page, facts, METRIC_MATRIX_BYTES_SENT);
    }
}

/*
 * Says why the compiler score and the array access efficiency are missing. A reader would look for
 * them only in a run with loops.
 */
static void explain_absences(Page *page, Node *panel)
{
    if (!(metric_value(page->run, METRIC_LOOPS_PERCENT) > 0))
        return;
    const Loops *loops = loops_of(page->run);
    bool is_read = loops && loops->has_bodies;
    if (!known(metric_value(page->run, METRIC_COMPILER_SCORE)))
        add_missing(page, panel, (Message){is_read ? "metrics.unknown-flags" : "metrics.no-score"});
    if (!is_read && !known(metric_value(page->run, METRIC_ARRAY_ACCESS_EFFICIENCY)))
        add_missing(page, panel, (Message){"metrics.no-strides"});
}

/*
 * IPM's banner shows the floating-point rate and the switch traffic, so its users look for them.
 * This says why they are missing in such a profile, which is recognised by its CPU time for each
 * rank.
 */
static void explain_header(Page *page, Node *panel)
{
    const Balance *balance = balance_of(page->run, 0);
    if (!balance || !known(balance->ranks.items[0].user))
        return;
    double flops = metric_value(page->run, METRIC_GFLOPS_PER_SECOND);
    double sent = metric_value(page->run, METRIC_SWITCH_SENT_BYTES);
    if (!known(flops) || !known(sent))
        add_missing(page, panel,
                    (Message){"metrics.no-header",
                              {{"flops", UNIT_NUMBER, NUMBER(flops)},
                               {"switch", UNIT_BYTES, NUMBER(sent)}}});
}

static void add_io_percent(Page *page, Node *facts)
{
    Metric metric = metric_of(page->run, METRIC_IO_PERCENT);
    if (known(metric.value) && io_is_partial(page->run))
        add_lower_bound(page, facts, metric.column, metric.value);
    else
        add_metric(page, facts, METRIC_IO_PERCENT);
}

static void add_global_metrics(Page *page)
{
    static const MetricKey before[] = {METRIC_WALL_SECONDS,        METRIC_PROFILED_SECONDS,
                                       METRIC_CPU_SECONDS,         METRIC_WORKERS,
                                       METRIC_WORKER_EFFICIENCY,   METRIC_MPI_PERCENT,
                                       METRIC_PARALLEL_EFFICIENCY, METRIC_IO_PERCENT,
                                       METRIC_GFLOPS_PER_SECOND};
    static const MetricKey after[] = {METRIC_SWITCH_SENT_BYTES, METRIC_SWITCH_RECEIVED_BYTES,
                                      METRIC_ENERGY_JOULES};
    static const MetricKey code[] = {METRIC_LOOPS_PERCENT, METRIC_INNERMOST_LOOPS_PERCENT,
                                     METRIC_USER_CODE_PERCENT, METRIC_COMPILER_SCORE,
                                     METRIC_ARRAY_ACCESS_EFFICIENCY};
    Node *panel = add_panel(page, "global-metrics", "Global Metrics", HALF, NULL);
    Node *facts = add_facts(panel);
    for (size_t i = 0; i < COUNT_OF(before); i++)
        if (before[i] == METRIC_IO_PERCENT)
            add_io_percent(page, facts);
        else if (before[i] != METRIC_WORKER_EFFICIENCY || worker_efficiency_is_news(page->run))
            add_metric(page, facts, before[i]);
    add_memory(page, panel, facts);
    add_traffic(page, panel, facts);
    for (size_t i = 0; i < COUNT_OF(after); i++)
        add_metric(page, facts, after[i]);
    for (size_t i = 0; i < COUNT_OF(code); i++)
        add_metric(page, facts, code[i]);
    note_efficiencies(page, panel);
    explain_absences(page, panel);
    explain_header(page, panel);
    if (!facts->children)
        node_remove(panel);
}

/* Adds a count from the profile, and also the count that the job declared if that is larger. */
static void add_size(Page *page, Node *facts, MetricKey key, double declared)
{
    Metric found = metric_of(page->run, key);
    Message size = {
        "size.found",
        {{"found", UNIT_COUNT, NUMBER(found.value)},
         {"declared", UNIT_COUNT, NUMBER(declared > found.value ? declared : MISSING)}}};
    if (known(found.value))
        add_fact(facts, found.column->heading, words_text(page->words, &size));
}

static void add_experiment_summary(Page *page)
{
    Run *run = page->run;
    Node *panel = add_panel(page, "experiment-summary", "Experiment Summary", HALF, NULL);
    Node *facts = add_facts(panel);
    add_fact(facts, "Application", run->app);
    add_fact(facts, "Command", run->command);
    add_fact(facts, "User", run->user);
    add_fact(facts, "Job", run->job);
    add_fact(facts, "Started", format_date(page->pool, run->started));
    add_fact(facts, "Ended",
             format_moment(page->pool, source_notes(run, run->sources.items)->ended));
    add_size(page, facts, METRIC_RANKS, metric_value(run, METRIC_RANKS_DECLARED));
    add_size(page, facts, METRIC_HOSTS, metric_value(run, METRIC_HOSTS_DECLARED));
    if (!known(metric_value(run, METRIC_RANKS)))
        add_size(page, facts, METRIC_PROCESSES, MISSING);
    add_size(page, facts, METRIC_THREADS, MISSING);
    add_properties(page, facts, SECTION_EXPERIMENT);
    EACH (tag, run->tags)
        add_fact(facts, pool_printf(page->pool, "Tag %s", tag->key), tag->value);
    if (!facts->children)
        node_remove(panel);
}

static void add_application_categories(Page *page)
{
    const Table *table = table_of(page->run, &categories_table, 0);
    if (!table->rows.count)
        return;
    Grid grid = grid_of(page, table, table->rows.count);
    const Places *places = places_of(page->run);
    grid.full_bar = 100;
    grid.hides_zeros = true;
    for (size_t i = 0; i < table->rows.count; i++) {
        grid.rows.items[i].colour = category_colour(page, table_text(table, i, "category"));
        if (places && known(places->coverage.listed_percent))
            grid.rows.items[i].lower_bounds = "percent|seconds";
    }
    grid_draw(&grid,
              add_panel(page, "categories", "Application Categorization", HALF, table->source),
              "categories", "category percent* seconds");
}

static void draw(Page *page)
{
    add_global_metrics(page);
    add_potential_speedups(page);
    add_speedup_curves(page);
    add_application_categories(page);
    add_loop_profiles(page);
    add_compilation_options(page);
    add_experiment_summary(page);
    add_rank_figures(page);
    add_usage(page);
}

const PageSpec global_page = {"global", "Global", draw};
