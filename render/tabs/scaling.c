/* The Scaling tab: one program at several sizes. */
#include "analysis/compare/comparison_findings.h"
#include "analysis/compare/comparison_rows.h"
#include "analysis/compare/comparison_words.h"
#include "base/text.h"
#include "render/blocks/chart.h"
#include "render/blocks/findings.h"
#include "render/blocks/grid.h"
#include "render/format.h"
#include "render/panels/comparison.h"
#include "render/tabs/pages.h"

enum { LAGGARD_LIMIT = 12 };

static const char *size_title(Page *page, const Size *size)
{
    return words_text(page->words,
                      &(Message){"scaling.size", {{"workers", UNIT_COUNT, NUMBER(size->workers)}}});
}

static Chart *add_size_chart(Page *page, Node *parent, const Scaling *scaling, const char *title,
                             Unit unit)
{
    Chart *chart = add_chart(page, parent, title, unit, scaling->sizes.count);
    chart->x_title = "Workers";
    EACH (size, scaling->sizes)
        chart->slots[size - scaling->sizes.items] =
            (Slot){format_bare(page->pool, UNIT_COUNT, size->workers), size_title(page, size)};
    return chart;
}

/* `key` is the key of one of the size_columns. */
static Series *add_curve(Chart *chart, const Scaling *scaling, const char *key, const char *name,
                         const char *colour, Mark mark)
{
    Series *series = chart_series(chart, name, colour, mark);
    EACH (size, scaling->sizes)
        series->values[size - scaling->sizes.items] =
            size_row(chart->pool, size).items[column_index(size_columns, key)].number;
    return series;
}

static void add_verdict(Page *page, const Scaling *scaling)
{
    const Size *fastest = scaling->fastest, *last = &LAST(scaling->sizes);
    bool is_strong = scaling->kind == SCALING_STRONG;
    const char *other = scaling_kind_name(is_strong ? SCALING_WEAK : SCALING_STRONG);
    Node *panel = add_panel(page, "job-size", "Job size", WIDE, NULL);
    Message verdict = scaling_verdict(scaling);
    words_write(page->words, node_add(panel, "verdict", NULL), &verdict);
    add_lead(page, panel,
             (Message){"scaling.kind",
                       {{"kind", UNIT_TEXT, TEXT(is_strong ? "Strong" : "Weak")},
                        {"strong", UNIT_COUNT, NUMBER(is_strong ? 1 : MISSING)},
                        {"other", UNIT_TEXT, TEXT(scaling->is_guess ? other : NULL)},
                        {"from", UNIT_COUNT, NUMBER(scaling->sizes.items[0].workers)},
                        {"to", UNIT_COUNT, NUMBER(last->workers)}}});
    if (is_strong && fastest > scaling->advised)
        add_lead(page, panel,
                 (Message){"scaling.fastest",
                           {{"seconds", UNIT_SECONDS, NUMBER(fastest->seconds)},
                            {"workers", UNIT_COUNT, NUMBER(fastest->workers)},
                            {"cost", UNIT_FACTOR,
                             NUMBER(fastest->core_hours / scaling->advised->core_hours)},
                            {"rises", UNIT_COUNT, NUMBER(fastest < last ? 1 : MISSING)}}});
    add_lead(page, panel, scaling_cause(scaling));
    add_lead(page, panel, scaling_efficiencies(scaling));
    add_lead(page, panel, scaling_fit(scaling));
    if (is_strong && !scaling->has_one_input)
        node_set(add_note(page, panel, (Message){"scaling.inputs"}), "kind", "warning");
}

static void add_time(Page *page, const Scaling *scaling)
{
    Node *panel = add_panel(page, "scaling-time", "Time", HALF, NULL);
    Chart *chart = add_size_chart(page, panel, scaling, "Time by size", UNIT_SECONDS);
    add_curve(chart, scaling, "ideal_seconds", "Ideal", "plain", MARK_GUIDE);
    if (known(scaling->serial_seconds))
        add_curve(chart, scaling, "fitted_seconds", "Amdahl's law", "series-2", MARK_GUIDE);
    Series *measured = add_curve(chart, scaling, "seconds", "Measured", "series-1", MARK_POINTS);
    measured->low = NEW_ARRAY(page->pool, double, scaling->sizes.count);
    measured->high = NEW_ARRAY(page->pool, double, scaling->sizes.count);
    for (size_t i = 0; i < scaling->sizes.count; i++) {
        measured->low[i] = scaling->sizes.items[i].fastest;
        measured->high[i] = scaling->sizes.items[i].slowest;
    }
}

static void add_speedup(Page *page, const Scaling *scaling)
{
    const char *title = scaling->kind == SCALING_WEAK ? "Scaled speedup" : "Speedup";
    Node *panel = add_panel(page, "scaling-speedup", title, HALF, NULL);
    Chart *chart = add_size_chart(page, panel, scaling, "Speedup by size", UNIT_FACTOR);
    add_curve(chart, scaling, "ideal_speedup", "Ideal", "plain", MARK_GUIDE);
    add_curve(chart, scaling, "scaled_speedup", "Measured", "series-1", MARK_POINTS);
}

static void add_efficiency(Page *page, const Scaling *scaling)
{
    Node *panel = add_panel(page, "scaling-efficiency", "Efficiency", HALF, NULL);
    Chart *chart = add_size_chart(page, panel, scaling, "Efficiency by size", UNIT_FRACTION);
    Series *ideal = chart_series(chart, "Ideal", "plain", MARK_GUIDE);
    Series *limit = chart_series(chart, "Acceptable", "good", MARK_GUIDE);
    for (size_t i = 0; i < scaling->sizes.count; i++) {
        ideal->values[i] = 1;
        limit->values[i] = scaling->good_efficiency;
    }
    add_curve(chart, scaling, "efficiency", "Measured", "series-1", MARK_POINTS);
}

/*
 * For strong scaling, the time of all workers is summed, so that ideal scaling is level as it is
 * for weak scaling.
 */
static void add_categories(Page *page, const Scaling *scaling)
{
    MatchedItems matched = match_items(page->pool, scaling->runs, ITEM_CATEGORY);
    if (!matched.items.count)
        return;
    bool is_summed = scaling->kind == SCALING_STRONG;
    const char *title =
        is_summed ? "Time by category, summed over workers" : "Time by category, for each worker";
    Node *panel = add_panel(page, "scaling-categories", title, HALF, NULL);
    Chart *chart = add_size_chart(page, panel, scaling, title, UNIT_SECONDS);
    EACH (item, matched.items) {
        Series *series = chart_series(chart, item->name, item->name, MARK_STACK);
        bool shows = false;
        EACH (size, scaling->sizes) {
            double seconds = item_mean(item, size->first, size->runs.count);
            series->values[size - scaling->sizes.items] = seconds * (is_summed ? size->workers : 1);
            shows |= seconds > 0.002 * size->seconds;
        }
        chart->series.count -= !shows;
    }
}

static void add_sizes(Page *page, const Scaling *scaling)
{
    Grid grid = grid_new(page, size_columns);
    EACH (size, scaling->sizes)
        grid_add(&grid, 0, size_row(page->pool, size));
    grid_draw(&grid, add_panel(page, "scaling-sizes", "Sizes", WIDE, NULL), "scaling",
              "workers run_count seconds ideal_seconds speedup efficiency* core_hours "
              "lost_core_hours serial_fraction");
}

/*
 * Returns a grid with the column `first`, a column like `each` for every size, and the column
 * `last` if that has a key. It appends their keys to `layout`.
 */
static Grid grid_by_size(Page *page, const Scaling *scaling, Column first, Column each, Column last,
                         Text *layout)
{
    size_t count = scaling->sizes.count;
    Column *columns = NEW_ARRAY(page->pool, Column, count + 3);
    columns[0] = first;
    text_add(layout, first.key);
    for (size_t i = 0; i < count; i++) {
        each.key = pool_printf(page->pool, "at_%.0f", scaling->sizes.items[i].workers);
        each.heading = size_title(page, &scaling->sizes.items[i]);
        columns[i + 1] = each;
        text_join(layout, " ", each.key);
    }
    columns[count + 1] = last;
    if (last.key)
        text_printf(layout, " %s*", last.key);
    return grid_new(page, columns);
}

static void add_factors(Page *page, const Scaling *scaling)
{
    static const struct {
        const char *key;
        int depth;
    } factors[] = {{"global_efficiency", 0},
                   {"parallel_efficiency", 1},
                   {"load_balance", 2},
                   {"communication_efficiency", 2},
                   {"computation_scaling", 1}};
    if (!known(LAST(scaling->sizes).parallel_efficiency))
        return;
    Text layout = text_new(page->pool);
    Grid grid = grid_by_size(page, scaling, (Column){"factor", "Factor", UNIT_TEXT},
                             size_columns[column_index(size_columns, "efficiency")], (Column){NULL},
                             &layout);
    Value *cells = NEW_ARRAY(page->pool, Value, scaling->sizes.count + 1);
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        size_t column = column_index(size_columns, factors[i].key);
        cells[0] = TEXT(size_columns[column].heading);
        EACH (size, scaling->sizes)
            cells[size - scaling->sizes.items + 1] = size_row(page->pool, size).items[column];
        grid_add(&grid, factors[i].depth, (Values){cells, scaling->sizes.count + 1})->is_open =
            true;
    }
    grid_draw(&grid, add_panel(page, "scaling-factors", "Efficiencies by size", WIDE, NULL),
              "scaling_factors", layout.data);
}

static void add_laggards(Page *page, const Scaling *scaling)
{
    if (!scaling->laggards.count)
        return;
    size_t count = scaling->sizes.count;
    Text layout = text_new(page->pool);
    Grid grid = grid_by_size(page, scaling, (Column){"name", "Name", UNIT_CODE},
                             (Column){.unit = UNIT_SECONDS},
                             (Column){"excess", "Excess", UNIT_SECONDS}, &layout);
    grid.colour = "slower";
    Value *cells = NEW_ARRAY(page->pool, Value, count + 2);
    for (size_t row = 0; row < scaling->laggards.count && row < LAGGARD_LIMIT; row++) {
        const Laggard *laggard = &scaling->laggards.items[row];
        cells[0] = TEXT(laggard->item.name);
        for (size_t i = 0; i < count; i++)
            cells[i + 1] = NUMBER(laggard->seconds[i]);
        cells[count + 1] = NUMBER(laggard->excess);
        grid_add(&grid, 0, (Values){cells, count + 2});
    }
    grid_draw(&grid, add_panel(page, "scaling-laggards", "What fails to scale", WIDE, NULL),
              "laggards", layout.data);
}

static void add_obstacles(Page *page, const Scaling *scaling)
{
    Findings findings = scaling_findings(page->pool, scaling);
    if (findings.count)
        add_findings(page, add_panel(page, "scaling-findings", "Findings", WIDE, NULL), findings,
                     "scaling", WITH_LINKS);
}

void add_scaling(Page *page, const Scaling *scaling)
{
    add_verdict(page, scaling);
    add_obstacles(page, scaling);
    add_time(page, scaling);
    add_speedup(page, scaling);
    add_efficiency(page, scaling);
    add_categories(page, scaling);
    add_laggards(page, scaling);
    add_sizes(page, scaling);
    add_factors(page, scaling);
}

static void draw(Page *page)
{
    const Comparison *comparison = page->options->comparison;
    if (comparison && comparison->scaling)
        add_scaling(page, comparison->scaling);
}

const PageSpec scaling_page = {"scaling", "Scaling", draw, .is_joint = true};
