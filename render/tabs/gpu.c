/* The GPU tab: kernels and copies, and the host's calls and ranges around them. */
#include "render/tabs/gpu.h"

#include "analysis/calls/gpu.h"
#include "analysis/calls/gpu_lengths.h"
#include "analysis/time/length.h"
#include "render/blocks/chart.h"
#include "render/blocks/grid.h"
#include "render/blocks/suggestion.h"
#include "render/tabs/pages.h"

enum { KERNEL_LIMIT = 50, ROW_LIMIT = 25, SUMMARY_ROWS = 5 };

#define KERNEL_COLOUR "Computation"
#define TIMES " seconds* percent calls mean_seconds median_seconds"

/*
 * The name and colour of a role in a table's bar. A copy has the same colour whether the GPU or the
 * host timed it.
 */
typedef struct {
    const char *role, *name, *colour;
} RoleLook;

static const RoleLook copy_looks[] = {
    {"to-device", "Copies to the GPU", "series-2"},
    {"to-host", "Copies to the host", "series-7"},
    {"on-device|fill|other", "Other copies and fills", "series-4"},
    {NULL},
};

static const RoleLook call_looks[] = {
    {"synchronise", "Synchronising", "series-8"}, {"copy", "Copying", "series-2"},
    {"launch", "Launching", "series-3"},          {"allocate", "Allocating", "series-5"},
    {"other", "Other calls", "Others"},           {NULL},
};

typedef struct {
    const TableSpec *spec;
    const char *id, *title, *layout;
    size_t limit;
    const char *colour;
    const RoleLook *looks; /* If set, these colour the rows instead of `colour`. */
} Section;

static const Section sections[] = {
    {&gpu_kernels_table, "gpu-kernels", "Kernels", "name" TIMES " min_seconds max_seconds",
     KERNEL_LIMIT, KERNEL_COLOUR},
    {&gpu_copies_table, "gpu-copies", "Copies", "name" TIMES " bytes median_bytes bytes_per_second",
     ROW_LIMIT, "Others", copy_looks},
    {&gpu_calls_table, "gpu-calls", "Calls on the Host", "name" TIMES " max_seconds bytes",
     ROW_LIMIT, "Others", call_looks},
    {&gpu_ranges_table, "gpu-ranges", "Marked Ranges",
     "name seconds* calls mean_seconds median_seconds min_seconds max_seconds device_seconds",
     ROW_LIMIT, "plain"},
};

static const char *colour_of(const Section *section, const Row *row)
{
    if (!section->looks)
        return section->colour;
    const char *role = row->cells[column_index(section->spec->columns, "role")].text;
    for (const RoleLook *look = section->looks; look->role; look++)
        if (matches_any(role ? role : "other", look->role))
            return look->colour;
    return section->colour;
}

/* A table of copies that has sizes but no times gets a layout of its own instead of `layout`. */
static void add_rows(Page *page, Node *panel, const Section *section, size_t limit,
                     const char *layout)
{
    const Table *table = table_of(page->run, section->spec, 0);
    Grid grid = grid_of(page, table, limit);
    grid.colour = section->colour;
    grid.disambiguates = true;
    for (size_t i = 0; i < grid.rows.count; i++) {
        Row *row = &grid.rows.items[i];
        row->colour = colour_of(section, row);
        if (section->spec == &gpu_kernels_table)
            row->kernel = table_text(table, i, "name");
    }
    bool has_times = known(table_sum(table, "seconds"));
    grid_draw(&grid, panel, section->spec->name,
              has_times || section->spec != &gpu_copies_table
                  ? layout
                  : "name bytes* calls mean_bytes median_bytes");
}

typedef LIST(Part) Parts;

static void add_roles(Page *page, Parts *parts, const TableSpec *spec, const RoleLook *looks)
{
    const Table *table = table_of(page->run, spec, 0);
    for (; looks->role; looks++)
        PUSH(page->pool, *parts,
             (Part){looks->name, looks->colour, known_or(gpu_role_seconds(table, looks->role), 0)});
}

static void add_device_shares(Page *page, Node *panel)
{
    double kernels = metric_value(page->run, METRIC_GPU_KERNEL_SECONDS);
    if (!known(kernels + metric_value(page->run, METRIC_GPU_COPY_SECONDS)))
        return;
    Parts parts = {0};
    PUSH(page->pool, parts, (Part){"Kernels", KERNEL_COLOUR, kernels});
    add_roles(page, &parts, &gpu_copies_table, copy_looks);
    add_shares(page, panel, UNIT_SECONDS, parts.items, parts.count);
}

static void add_totals(Page *page)
{
    static const MetricKey keys[] = {METRIC_GPU_KERNEL_SECONDS, METRIC_GPU_BUSY_PERCENT,
                                     METRIC_GPU_LAUNCHES,       METRIC_GPU_COPY_SECONDS,
                                     METRIC_GPU_COPY_BYTES,     METRIC_GPU_CALL_SECONDS};
    Node *panel = add_panel(page, "gpu-totals", "Work on the GPU", HALF, gpu_source(page->run));
    add_device_shares(page, panel);
    Node *facts = add_facts(panel);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        add_metric(page, facts, keys[i]);
    if (!known(run_elapsed(page->run)))
        add_missing(page, panel, (Message){"gpu.no-wall"});
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        if (sections[i].spec != &gpu_ranges_table &&
            !known(table_sum(table_of(page->run, sections[i].spec, 0), "seconds")))
            add_missing(
                page, panel,
                suggestion_message(page, pool_printf(page->pool, "missing.%s", sections[i].id)));
}

/* Adds the chart of the shares of the launches and of the time, by the length of a kernel. */
static void add_lengths(Page *page)
{
    static const char *const labels[GPU_LENGTH_BUCKETS] = {"10 µs", "100 µs", "1 ms",
                                                           "10 ms", "100 ms", "more"};
    const Table *lengths = table_of(page->run, &gpu_kernel_lengths_table, 0);
    if (!lengths->rows.count)
        return;
    Node *panel = add_panel(page, "gpu-lengths", "Kernels by Length", HALF, lengths->source);
    Chart *chart = add_chart(page, panel, "Kernels by length", UNIT_PERCENT, COUNT_OF(labels));
    chart->x_title = words_text(page->words, &(Message){"axis.by-length"});
    Series *by_count = chart_series(chart, "Launches", "series-3", MARK_BESIDE);
    Series *by_time = chart_series(chart, "Time", KERNEL_COLOUR, MARK_BESIDE);
    for (size_t slot = 0; slot < COUNT_OF(labels); slot++) {
        chart->slots[slot].label = labels[slot];
        by_count->values[slot] = table_number(lengths, slot, "calls_percent");
        by_time->values[slot] = table_number(lengths, slot, "percent");
    }
}

static void add_section(Page *page, const Section *section)
{
    const Table *table = table_of(page->run, section->spec, 0);
    if (!table->rows.count)
        return;
    Node *panel = add_panel(page, section->id, section->title, WIDE, table->source);
    if (section->spec == &gpu_calls_table) {
        Parts parts = {0};
        add_roles(page, &parts, section->spec, section->looks);
        add_shares(page, panel, UNIT_SECONDS, parts.items, parts.count);
    }
    add_rows(page, panel, section, section->limit, section->layout);
    if (section->spec == &gpu_calls_table && gpu_role_seconds(table, "inner") > 0)
        add_note(page, panel, (Message){"gpu.inner-calls"});
}

static void draw(Page *page)
{
    if (!gpu_source(page->run))
        return;
    add_totals(page);
    add_lengths(page);
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        add_section(page, &sections[i]);
}

const PageSpec gpu_page = {"gpu", "GPU", draw};

void add_gpu_summary(Page *page)
{
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        const Table *table = table_of(page->run, sections[i].spec, 0);
        if (!table->rows.count)
            continue;
        bool is_host =
            sections[i].spec == &gpu_calls_table || sections[i].spec == &gpu_ranges_table;
        Node *panel = is_host
                          ? add_panel(page, "top-gpu-host", sections[i].title, WIDE, table->source)
                          : add_panel(page, "top-gpu", "Work on the GPU", WIDE, table->source);
        add_device_shares(page, panel);
        add_rows(page, panel, &sections[i], SUMMARY_ROWS,
                 "name seconds* calls mean_seconds median_seconds");
        return;
    }
}
