/* The Global tab: the figures of the whole run, and what was run where. */
#include "analysis/job.h"
#include "render/format.h"
#include "render/pages/pages.h"
#include "render/pages/properties.h"
#include "store/vocabulary.h"

static void add_memory(Page *page, Node *panel, Node *facts)
{
    double measured = metric_value(page->run, "memory_ranks");
    if (add_metric(page, facts, "memory_bytes") && measured < metric_value(page->run, "processes"))
        add_note(page, panel,
                 (Phrase){"memory.estimated", {{"ranks", UNIT_COUNT, NUMBER(measured)}}});
}

static void add_global_metrics(Page *page)
{
    static const char *const before[] = {"wall_seconds",     "profiled_seconds",    "cpu_seconds",
                                         "mpi_percent",      "parallel_efficiency", "io_percent",
                                         "gflops_per_second"};
    static const char *const after[] = {"matrix_bytes_sent", "switch_sent_bytes",
                                        "switch_received_bytes", "energy_joules"};
    Node *panel = add_panel(page, "global-metrics", "Global Metrics", HALF, NULL);
    Node *facts = add_facts(panel);
    for (size_t i = 0; i < COUNT_OF(before); i++)
        add_metric(page, facts, before[i]);
    add_memory(page, panel, facts);
    for (size_t i = 0; i < COUNT_OF(after); i++)
        add_metric(page, facts, after[i]);
    if (!facts->children)
        node_remove(panel);
}

/* What the profile holds, and what it says the job had if that is more. */
static void add_size(Page *page, Node *facts, const char *key)
{
    Metric found = metric_of(page->run, key);
    double declared = metric_value(page->run, pool_printf(page->pool, "%s_declared", key));
    Phrase size = {"size.found",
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
             format_moment(page->pool, source_measure(run, run->sources.items, "ended")));
    add_size(page, facts, "ranks");
    add_size(page, facts, "hosts");
    add_size(page, facts, "threads");
    add_properties(page, facts, SECTION_EXPERIMENT);
    EACH (tag, run->tags)
        add_fact(facts, pool_printf(page->pool, "Tag %s", tag->key), tag->value);
    if (!facts->children)
        node_remove(panel);
}

static void draw(Page *page)
{
    add_global_metrics(page);
    add_experiment_summary(page);
}

const PageSpec global_page = {"global", "Global", draw};
