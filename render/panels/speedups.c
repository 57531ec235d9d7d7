#include "render/panels/speedups.h"

#include "analysis/code/attainable.h"
#include "render/blocks/chart.h"
#include "render/blocks/suggestion.h"
#include "render/panels/code.h"

typedef const Curve *CurveFinder(Run *run, const Source *source, WhatIf change);

static const struct {
    MetricKey speedup, attainable, loops80;
} what_if_metrics[WHAT_IF_COUNT] = {
    {METRIC_SPEEDUP_NO_SCALAR_INTEGER, METRIC_ATTAINABLE_NO_SCALAR_INTEGER,
     METRIC_LOOPS80_NO_SCALAR_INTEGER},
    {METRIC_SPEEDUP_FP_VECTORISED, METRIC_ATTAINABLE_FP_VECTORISED, METRIC_LOOPS80_FP_VECTORISED},
    {METRIC_SPEEDUP_FULLY_VECTORISED, METRIC_ATTAINABLE_FULLY_VECTORISED,
     METRIC_LOOPS80_FULLY_VECTORISED},
    {METRIC_SPEEDUP_ONLY_FP, METRIC_ATTAINABLE_ONLY_FP, METRIC_LOOPS80_ONLY_FP},
};

/*
 * Adds ONE View's speedup. If the attainable speedup differs, that is added below it and is graded
 * instead. Returns whether they differ.
 */
static bool add_speedup(Page *page, Node *facts, MetricKey by_shares, MetricKey attainable)
{
    Node *fact = add_metric(page, facts, by_shares);
    if (!speedups_differ(metric_value(page->run, by_shares), metric_value(page->run, attainable)))
        return false;
    node_unset(fact->children, "grade");
    add_inner_metric(page, facts, attainable);
    return true;
}

void add_potential_speedups(Page *page)
{
    Node *panel = add_panel(page, "potential-speedups", "Potential Speedups", HALF, NULL);
    Node *facts = add_facts(panel);
    bool differs =
        add_speedup(page, facts, METRIC_SPEEDUP_PERFECT_FLOW, METRIC_ATTAINABLE_PERFECT_FLOW);
    differs |=
        add_speedup(page, facts, METRIC_SPEEDUP_PERFECT_RUNTIME, METRIC_ATTAINABLE_PERFECT_RUNTIME);
    differs |=
        add_speedup(page, facts, METRIC_SPEEDUP_PERFECT_BALANCE, METRIC_ATTAINABLE_PERFECT_BALANCE);
    for (WhatIf change = 0; change < WHAT_IF_COUNT; change++) {
        differs |= add_speedup(page, facts, what_if_metrics[change].speedup,
                               what_if_metrics[change].attainable);
        if (known(metric_value(page->run, what_if_metrics[change].speedup)))
            add_inner_metric(page, facts, what_if_metrics[change].loops80);
    }
    if (differs)
        add_note(page, panel, (Message){"speedups.attainable"});
    const Loops *loops = loops_of(page->run);
    if (!facts->children)
        node_remove(panel);
    else if (loops && !known(metric_value(page->run, METRIC_SPEEDUP_FULLY_VECTORISED)))
        add_missing(
            page, panel,
            suggestion_message(page, loops->has_bodies ? "loops.no-speedups" : "loops.no-model"));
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
static void add_curve(Page *page, Chart *chart, const Curve *curve, WhatIf change, bool is_alone)
{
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

static void add_curves(Page *page, Node *views, const char *key, const char *title,
                       CurveFinder *find, WhatIf first, WhatIf last)
{
    const Loops *loops = loops_of(page->run);
    size_t points = 0;
    for (WhatIf change = first; change <= last; change++) {
        size_t own = points_of(find(page->run, loops->source, change));
        points = own > points ? own : points;
    }
    if (!points)
        return;
    Chart *chart =
        add_chart(page, add_keyed_view(views, key, title), title, UNIT_FACTOR, points + 1);
    chart->x_title = words_text(page->words, &(Message){"axis.loops-changed"});
    chart->y_title = "Speedup";
    chart->bottom = 1;
    chart->top = 1.05;
    for (size_t i = 0; i <= points; i++)
        chart->slots[i].label = pool_printf(page->pool, "%zu", i);
    for (WhatIf change = first; change <= last; change++)
        add_curve(page, chart, find(page->run, loops->source, change), change, first == last);
}

void add_speedup_curves(Page *page)
{
    const Loops *loops = loops_of(page->run);
    if (!loops)
        return;
    Node *panel = add_panel(page, "speedup-curves", "Cumulated Speedups", HALF, loops->source);
    Node *views = add_views(panel, NULL);
    bool differ = curves_differ(page->run, loops->source);
    CurveFinder *find = differ ? attainable_curve : speedup_curve;
    add_curves(page, views, "all", "All four", find, 0, WHAT_IF_COUNT - 1);
    static const WhatIf order[] = {IF_FULLY_VECTORISED, IF_FP_VECTORISED, IF_NO_SCALAR_INTEGER,
                                   IF_ONLY_FP};
    for (size_t i = 0; i < COUNT_OF(order); i++)
        add_curves(page, views, what_if_key(order[i]), heading_of(page, order[i]), find, order[i],
                   order[i]);
    if (differ) {
        add_curves(page, views, "one_view", "As in ONE View", speedup_curve, 0, WHAT_IF_COUNT - 1);
        add_note(page, panel, (Message){"curves.attainable"});
    }
    if (!views->children)
        node_remove(panel);
}
