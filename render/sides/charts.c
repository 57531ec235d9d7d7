/*
 * Joins the runs' charts. They share one plot if that stays legible, and otherwise stand side by
 * side on one scale.
 */
#include "render/sides/merge.h"

#include "render/blocks/chart.h"
#include "render/sides/colours.h"

enum { BAR_LIMIT = 96, STRETCH_LIMIT = 10 };

static Chart *widest_of(RunNodes matches)
{
    Chart *widest = chart_of(matches.items[0].node);
    EACH (match, matches)
        if (chart_of(match->node)->slot_count > widest->slot_count)
            widest = chart_of(match->node);
    return widest;
}

/* Returns the chart's only series apart from guides, or NULL if there are several. */
static const Series *lone_series(const Chart *chart)
{
    const Series *found = NULL;
    EACH (series, chart->series) {
        if ((*series)->mark == MARK_GUIDE)
            continue;
        if (found)
            return NULL;
        found = *series;
    }
    return found;
}

static bool is_bars(const Series *series)
{
    return series->mark == MARK_STACK || series->mark == MARK_BESIDE;
}

/*
 * Tells whether the chart has the same axes as the widest one, and its slots are that one's first.
 */
static bool shares_axes(const Chart *chart, const Chart *widest)
{
    bool has_label = false;
    for (size_t slot = 0; slot < chart->slot_count; slot++) {
        if (!same(chart->slots[slot].label, widest->slots[slot].label))
            return false;
        has_label |= chart->slots[slot].label != NULL;
    }
    return has_label && chart->seconds == widest->seconds && chart->unit == widest->unit &&
           same(chart->x_title, widest->x_title);
}

static bool can_share_plot(RunNodes matches)
{
    const Chart *widest = widest_of(matches);
    const Series *model = lone_series(widest);
    if (!model || matches.count < 2 || matches.count > COLOUR_LIMIT ||
        (is_bars(model) && widest->slot_count * matches.count > BAR_LIMIT))
        return false;
    EACH (match, matches) {
        const Chart *chart = chart_of(match->node);
        const Series *series = lone_series(chart);
        if (!series || series->mark != model->mark || !same(series->name, model->name) ||
            (is_bars(series) && series->high) || !shares_axes(chart, widest))
            return false;
    }
    return true;
}

static Chart *add_chart_like(Page *page, Node *parent, const Chart *model, size_t slot_count)
{
    Chart *chart = add_chart(page, parent, model->title, model->unit, slot_count);
    Slot *slots = chart->slots;
    *chart = *model;
    chart->slots = slots;
    chart->slot_count = slot_count;
    chart->series.items = NULL;
    chart->series.count = chart->series.capacity = 0;
    return chart;
}

/* Copies the values of a shorter series, and fills the chart's remaining slots with MISSING. */
static double *padded(const Chart *chart, const double *values, size_t count)
{
    double *copy = values ? NEW_ARRAY(chart->pool, double, chart->slot_count) : NULL;
    for (size_t slot = 0; copy && slot < chart->slot_count; slot++)
        copy[slot] = slot < count ? values[slot] : MISSING;
    return copy;
}

static void add_run_series(Chart *shared, const RunNode *match)
{
    const Chart *chart = chart_of(match->node);
    const Series *own = lone_series(chart);
    Series *series = chart_series(shared, match->label, series_colour(match->number),
                                  is_bars(own) ? MARK_BESIDE : own->mark);
    series->values = padded(shared, own->values, chart->slot_count);
    series->low = padded(shared, own->low, chart->slot_count);
    series->high = padded(shared, own->high, chart->slot_count);
    series->slots = chart->slots;
    for (size_t slot = 0; slot < chart->slot_count; slot++) {
        if (!same(chart->slots[slot].title, shared->slots[slot].title))
            shared->slots[slot].title = NULL;
        if (!same(chart->slots[slot].group, shared->slots[slot].group))
            shared->slots[slot].group = NULL;
    }
    shared->bottom = fmin(shared->bottom, chart->bottom);
    shared->top = fmax(shared->top, chart->top);
}

static bool all_have_guide(RunNodes matches, const Series *guide)
{
    EACH (match, matches) {
        const Chart *chart = chart_of(match->node);
        bool has_it = false;
        EACH (series, chart->series)
            has_it |= same((*series)->name, guide->name) &&
                      !memcmp((*series)->values, guide->values, chart->slot_count * sizeof(double));
        if (!has_it)
            return false;
    }
    return true;
}

static void share_plot(Page *page, Node *parent, RunNodes matches)
{
    const Chart *widest = widest_of(matches);
    Chart *shared = add_chart_like(page, parent, widest, widest->slot_count);
    for (size_t slot = 0; slot < widest->slot_count; slot++) {
        const Slot *model = &widest->slots[slot];
        shared->slots[slot] = (Slot){model->label, model->title, model->group};
    }
    if (!shared->y_title)
        /* The legend now names the runs, so the axis must name the figure. */
        shared->y_title = lone_series(widest)->name;
    EACH (match, matches)
        add_run_series(shared, match);
    EACH (series, widest->series)
        if ((*series)->mark == MARK_GUIDE && all_have_guide(matches, *series))
            PUSH(page->pool, shared->series, *series);
}

static bool are_single_stacks(RunNodes matches)
{
    EACH (match, matches) {
        const Chart *chart = chart_of(match->node);
        if (chart->slot_count != 1 || chart->unit != chart_of(matches.items[0].node)->unit)
            return false;
        EACH (series, chart->series)
            if ((*series)->mark != MARK_STACK)
                return false;
    }
    return true;
}

static Series *series_like(Chart *chart, const Series *model)
{
    EACH (series, chart->series)
        if (same((*series)->name, model->name))
            return *series;
    return chart_series(chart, model->name, model->colour, model->mark);
}

static void stack_by_run(Page *page, Node *parent, RunNodes matches)
{
    Chart *shared = add_chart_like(page, parent, chart_of(matches.items[0].node), matches.count);
    shared->x_title = NULL;
    for (size_t slot = 0; slot < matches.count; slot++) {
        shared->slots[slot].label = matches.items[slot].label;
        EACH (series, chart_of(matches.items[slot].node)->series)
            series_like(shared, *series)->values[slot] = (*series)->values[0];
    }
}

static void share_scale(RunNodes matches)
{
    EACH (match, matches) {
        Chart *chart = chart_of(match->node);
        EACH (other, matches) {
            const Chart *neighbour = chart_of(other->node);
            if (neighbour->unit != chart->unit)
                continue;
            chart->top = fmax(chart->top, fmax(neighbour->top, chart_peak(neighbour)));
            chart->bottom = fmin(chart->bottom, neighbour->bottom);
        }
    }
}

/* Adds empty slots to a chart over time, so that a shorter run looks shorter. */
static void extend(Chart *chart, double seconds)
{
    size_t count = chart->slot_count;
    double stretch = ratio(seconds, chart->seconds);
    if (!count || !(stretch > 1 && stretch <= STRETCH_LIMIT))
        return;
    chart->slot_count = (size_t)round((double)count * stretch);
    chart->seconds *= (double)chart->slot_count / (double)count;
    Slot *slots = NEW_ARRAY(chart->pool, Slot, chart->slot_count);
    chart->slots = memcpy(slots, chart->slots, count * sizeof(Slot));
    EACH (series, chart->series) {
        (*series)->values = padded(chart, (*series)->values, count);
        (*series)->low = padded(chart, (*series)->low, count);
        (*series)->high = padded(chart, (*series)->high, count);
    }
}

static void share_time(RunNodes matches)
{
    double longest = 0;
    EACH (match, matches)
        longest = fmax(longest, chart_of(match->node)->seconds);
    EACH (match, matches)
        extend(chart_of(match->node), longest);
}

static void share_colours(Pool *pool, RunNodes matches)
{
    Colours colours = {{pool}};
    EACH (match, matches)
        EACH (series, chart_of(match->node)->series)
            colours_note(&colours, (*series)->name, (*series)->colour);
    EACH (match, matches)
        EACH (series, chart_of(match->node)->series)
            (*series)->colour = common_colour(&colours, (*series)->name, (*series)->colour);
}

void join_charts(const Merge *merge, Node *parent, RunNodes matches)
{
    Page *page = merge->page;
    if (can_share_plot(matches)) {
        share_plot(page, parent, matches);
    } else if (are_single_stacks(matches)) {
        stack_by_run(page, parent, matches);
    } else {
        share_scale(matches);
        share_time(matches);
        share_colours(page->pool, matches);
        set_apart(parent, matches, IN_COLUMNS);
    }
}

/* The longest run fills the line, so that the bars can be compared. */
void join_shares(const Merge *merge, Node *parent, RunNodes matches)
{
    double longest = 0;
    EACH (match, matches) {
        longest = fmax(longest, shares_at(match->node)->whole);
        EACH (part, shares_at(match->node)->parts)
            colours_note(merge->colours, part->name, part->colour);
    }
    EACH (match, matches) {
        shares_at(match->node)->full_bar = longest;
        EACH (part, shares_at(match->node)->parts)
            part->colour = common_colour(merge->colours, part->name, part->colour);
    }
    set_apart(parent, matches, IN_ROWS);
}
