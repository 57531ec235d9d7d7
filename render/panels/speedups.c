#include "render/panels/speedups.h"

#include "analysis/code/speedups.h"
#include "render/blocks/chart.h"
#include "render/panels/code.h"

static const struct {
    MetricKey speedup, loops80;
} what_if_metrics[WHAT_IF_COUNT] = {
    {METRIC_SPEEDUP_NO_SCALAR_INTEGER, METRIC_LOOPS80_NO_SCALAR_INTEGER},
    {METRIC_SPEEDUP_FP_VECTORISED, METRIC_LOOPS80_FP_VECTORISED},
    {METRIC_SPEEDUP_FULLY_VECTORISED, METRIC_LOOPS80_FULLY_VECTORISED},
    {METRIC_SPEEDUP_ONLY_FP, METRIC_LOOPS80_ONLY_FP},
};

void add_potential_speedups(Page *page)
{
    Node *panel = add_panel(page, "potential-speedups", "Potential Speedups", HALF, NULL);
    Node *facts = add_facts(panel);
    add_metric(page, facts, METRIC_SPEEDUP_PERFECT_FLOW);
    add_metric(page, facts, METRIC_SPEEDUP_PERFECT_RUNTIME);
    add_metric(page, facts, METRIC_SPEEDUP_PERFECT_BALANCE);
    for (WhatIf change = 0; change < WHAT_IF_COUNT; change++)
        if (add_metric(page, facts, what_if_metrics[change].speedup))
            add_inner_metric(page, facts, what_if_metrics[change].loops80);
    const Loops *loops = loops_of(page->run);
    if (!facts->children)
        node_remove(panel);
    else if (loops && !known(metric_value(page->run, METRIC_SPEEDUP_FULLY_VECTORISED)))
        add_missing(page, panel, (Phrase){"loops.no-model"});
}

static const char *heading_of(Page *page, WhatIf change)
{
    return metric_of(page->run, what_if_metrics[change].speedup).column->heading;
}

static size_t points_of(const Curve *curve)
{
    return curve->count < CURVE_POINTS ? curve->count : CURVE_POINTS;
}

/* Slot 0 is the program as it is, so that even one loop makes a line. */
static void add_curve(Page *page, Chart *chart, const Loops *loops, WhatIf change, bool is_alone)
{
    const Curve *curve = speedup_curve(page->run, loops->source, change);
    if (!curve->count)
        return;
    Series *series =
        chart_series(chart, heading_of(page, change), series_colour(change), MARK_POINTS);
    Slot *slots = is_alone ? chart->slots : NEW_ARRAY(page->pool, Slot, chart->slot_count);
    series->slots = is_alone ? NULL : slots;
    series->values[0] = 1;
    for (size_t i = 0; i < points_of(curve); i++) {
        const Loop *loop = curve->items[i].loop;
        series->values[i + 1] = curve->items[i].speedup;
        slots[i + 1].title = loop_title(page, loop);
        slots[i + 1].link = loop_fragment(page, loop);
    }
}

static void add_curves(Page *page, Node *views, const char *title, WhatIf first, WhatIf last)
{
    const Loops *loops = loops_of(page->run);
    size_t points = 0;
    for (WhatIf change = first; change <= last; change++) {
        size_t own = points_of(speedup_curve(page->run, loops->source, change));
        points = own > points ? own : points;
    }
    if (!points)
        return;
    Chart *chart =
        add_chart(page, add_keyed_view(views, first == last ? what_if_key(first) : "all", title),
                  title, UNIT_FACTOR, points + 1);
    chart->x_title = words_text(page->words, &(Phrase){"axis.loops-changed"});
    chart->y_title = "Speedup";
    chart->bottom = 1;
    chart->top = 1.05;
    for (size_t i = 0; i <= points; i++)
        chart->slots[i].label = pool_printf(page->pool, "%zu", i);
    for (WhatIf change = first; change <= last; change++)
        add_curve(page, chart, loops, change, first == last);
}

void add_speedup_curves(Page *page)
{
    const Loops *loops = loops_of(page->run);
    if (!loops)
        return;
    Node *panel = add_panel(page, "speedup-curves", "Cumulated Speedups", HALF, loops->source);
    Node *views = add_views(panel, NULL);
    add_curves(page, views, "All four", 0, WHAT_IF_COUNT - 1);
    static const WhatIf order[] = {IF_FULLY_VECTORISED, IF_FP_VECTORISED, IF_NO_SCALAR_INTEGER,
                                   IF_ONLY_FP};
    for (size_t i = 0; i < COUNT_OF(order); i++)
        add_curves(page, views, heading_of(page, order[i]), order[i], order[i]);
    if (!views->children)
        node_remove(panel);
}
