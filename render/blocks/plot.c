#include "render/blocks/plot.h"

#include "base/text.h"
#include "render/format.h"

enum {
    HEIGHT = 170,
    WIDTH = 1000,
    Y_STEPS = 5,
    TIME_STEPS = 8,
    LABEL_ROOM = 56, /* the number of characters that fit under the narrowest chart */
    GAPLESS = 50,    /* From this many slots on, the bars touch. */
    WIDEST_BAR = 110,
};

#define SEAM 0.3 /* the overlap that hides the joint between two bars */

typedef struct {
    const Chart *chart;
    Node *node;
    double bottom, top, step;
    double slot_width, bar_width;
} Plot;

double plot_step(double range, double steps)
{
    double rough = range / steps, power = pow(10, floor(log10(rough)));
    double digit = rough / power / (1 + 1e-9);
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

static double step_for(Unit unit, double range)
{
    if (unit == UNIT_BYTES)
        return fmax(pow(2, ceil(log2(range / Y_STEPS))), 1);
    return fmax(plot_step(range, Y_STEPS), unit == UNIT_COUNT ? 1 : unit == UNIT_FACTOR ? 0.01 : 0);
}

static Plot plot_new(Node *node, const Chart *chart)
{
    double peak = fmax(chart_peak(chart), chart->top);
    double range = peak > chart->bottom + 1e-12 && known(peak) ? peak - chart->bottom : 1;
    Plot plot = {chart, node, chart->bottom, .step = step_for(chart->unit, range)};
    plot.top = plot.bottom + fmax(range, plot.step);
    plot.slot_width = WIDTH / fmax((double)chart->slot_count, 1);
    plot.bar_width = fmin(plot.slot_width * (chart->slot_count < GAPLESS ? 0.78 : 1), WIDEST_BAR);
    if (chart->seconds > 0)
        plot.bar_width = plot.slot_width + SEAM;
    return plot;
}

static double y_of(const Plot *plot, double value)
{
    return HEIGHT * (plot->top - fmax(value, plot->bottom)) / (plot->top - plot->bottom);
}

static double middle_of(const Plot *plot, size_t slot)
{
    return ((double)slot + 0.5) * plot->slot_width;
}

static void set_x(Node *node, double thousandths)
{
    node_set_number(node, "x", thousandths * 100 / WIDTH);
}

/* Appends a path command such as "V", and its coordinate rounded to a tenth. */
static void add_step(Text *path, const char *command, double place)
{
    text_add(path, command);
    text_add(path, rounded_digits(place, 1).text);
}

static void add_pair(Text *path, const char *command, double x, double y)
{
    add_step(path, command, x);
    add_step(path, " ", y);
}

static void draw_levels(const Plot *plot)
{
    for (int i = 0; i * plot->step <= (plot->top - plot->bottom) * (1 + 1e-9); i++) {
        double value = plot->bottom + i * plot->step;
        Node *level = node_add(
            plot->node, "level",
            format_tick(plot->chart->pool, plot->chart->unit, value, plot->step, plot->top));
        node_set_number(level, "y", y_of(plot, value));
    }
}

void plot_time_ticks(Pool *pool, Node *node, double seconds)
{
    double step = plot_step(seconds, TIME_STEPS);
    for (int i = 0; i <= TIME_STEPS && i * step <= seconds; i++)
        set_x(node_add(node, "tick", format_tick(pool, UNIT_NUMBER, i * step, step, seconds)),
              WIDTH * i * step / seconds);
}

static void draw_ticks(const Plot *plot)
{
    const Chart *chart = plot->chart;
    size_t longest = 1, labelled = 0, seen = 0;
    for (size_t slot = 0; slot < chart->slot_count; slot++) {
        const char *label = chart->slots[slot].label;
        labelled += label != NULL;
        longest = label && utf8_length(label) > longest ? utf8_length(label) : longest;
    }
    size_t stride = 1;
    while (labelled * (longest + 2) > stride * LABEL_ROOM)
        stride *= 2;
    for (size_t slot = 0; slot < chart->slot_count; slot++) {
        if (!chart->slots[slot].label || seen++ % stride)
            continue;
        Node *tick = node_add(plot->node, "tick", chart->slots[slot].label);
        set_x(tick, middle_of(plot, slot));
        node_set_flag(tick, "strong", chart->slots[slot].callout != NULL);
    }
}

/*
 * Returns false unless every group has room for its name. It draws only with `for_real`, so call it
 * without that first.
 */
static bool draw_groups(const Plot *plot, bool for_real)
{
    const Chart *chart = plot->chart;
    for (size_t first = 0, end = 0; first < chart->slot_count; first = end) {
        const char *group = chart->slots[first].group;
        while (end < chart->slot_count && same(chart->slots[end].group, group))
            end++;
        if (!group || (utf8_length(group) + 2) * chart->slot_count > (end - first) * LABEL_ROOM)
            return false;
        if (for_real)
            set_x(node_add(plot->node, "group", group),
                  (double)(first + end) / 2 * plot->slot_width);
    }
    return chart->slot_count > 0;
}

static size_t beside_count(const Chart *chart, const Series *before)
{
    size_t count = 0;
    for (size_t i = 0; i < chart->series.count && chart->series.items[i] != before; i++)
        count += chart->series.items[i]->mark == MARK_BESIDE;
    return count;
}

static void trace_bars(const Plot *plot, const Series *series, double *stacked, Text *path)
{
    bool is_beside = series->mark == MARK_BESIDE;
    double width = plot->bar_width / (is_beside ? (double)beside_count(plot->chart, NULL) : 1);
    double offset = is_beside ? width * (double)beside_count(plot->chart, series) : 0;
    for (size_t slot = 0; slot < plot->chart->slot_count; slot++) {
        double base = is_beside ? 0 : stacked[slot], value = series->values[slot];
        if (!(value > 0))
            continue;
        stacked[slot] += is_beside ? 0 : value;
        double bottom = round(y_of(plot, base) * 10) / 10,
               top = round(y_of(plot, base + value) * 10) / 10;
        if (top == bottom)
            continue;
        /* Edges are rounded, not widths, so that bars which touch leave no hairline. */
        double left = middle_of(plot, slot) - plot->bar_width / 2 + offset + 1e-6;
        add_pair(path, "M", left, bottom);
        add_step(path, "V", top);
        add_step(path, "H", left + width);
        add_step(path, "V", bottom);
        text_add(path, "z");
    }
}

static void trace_line(const Plot *plot, const Series *series, Node *node, Text *path)
{
    bool is_down = false;
    for (size_t slot = 0; slot < plot->chart->slot_count; slot++) {
        double value = series->values[slot];
        if (!known(value)) {
            /* A line with points may bridge a gap, because they show where the values are. */
            is_down &= series->mark == MARK_POINTS;
            continue;
        }
        add_pair(path, is_down ? "L" : "M", middle_of(plot, slot), y_of(plot, value));
        /* A step of no length makes a lone value show as a dot. */
        text_add(path, is_down ? "" : "h0");
        is_down = true;
        if (series->mark != MARK_POINTS && series->mark != MARK_RINGS)
            continue;
        const Slot *slots = series->slots ? series->slots : plot->chart->slots;
        Node *point = node_add(node, "point", slots[slot].title);
        set_x(point, middle_of(plot, slot));
        node_set_number(point, "y", y_of(plot, value));
        node_set(point, "link", slots[slot].link);
        node_set(point, "href", slots[slot].href);
    }
}

static bool is_line(const Series *series)
{
    return series->mark == MARK_LINE;
}

static void draw_ranges(const Plot *plot, const Series *series, Node *node)
{
    Text path = text_new(plot->chart->pool);
    for (size_t slot = 0; series->high && slot < plot->chart->slot_count; slot++) {
        double low = y_of(plot, series->low[slot]), high = y_of(plot, series->high[slot]);
        if (!known(series->high[slot]) || low - high < 1)
            continue;
        add_pair(&path, "M", middle_of(plot, slot), low);
        add_step(&path, "V", high);
    }
    node_set(node, "ranges", path.length ? path.data : NULL);
    if (path.length && plot->chart->is_binned)
        node_set_number(node, "band", is_line(series) ? plot->slot_width : plot->bar_width);
}

static bool coincide(const Plot *plot, const Series *a, const Series *b)
{
    for (size_t slot = 0; slot < plot->chart->slot_count; slot++)
        if (!(fabs(y_of(plot, a->values[slot]) - y_of(plot, b->values[slot])) < 1))
            return false;
    return true;
}

/*
 * A line that later lines cover from end to end is drawn thicker, so that it shows on both sides of
 * them.
 */
static void thicken_if_covered(const Plot *plot, const Series *series, Node *node)
{
    double covers = 0;
    bool is_later = false;
    EACH (other, plot->chart->series) {
        covers += is_later && is_line(series) && is_line(*other) && coincide(plot, series, *other);
        is_later |= *other == series;
    }
    if (covers > 0)
        node_set_number(node, "thickness", 2 + 3 * fmin(covers, 3));
}

static void draw_series(const Plot *plot, const Series *series, double *stacked)
{
    static const char *const marks[] = {"bars", "bars", "line", "line", "rings", "guide"};
    Node *node = node_add(plot->node, "series", NULL);
    Text path = text_new(plot->chart->pool);
    if (series->mark == MARK_STACK || series->mark == MARK_BESIDE)
        trace_bars(plot, series, stacked, &path);
    else
        trace_line(plot, series, node, &path);
    node_set(node, "name", series->name);
    node_set(node, "colour", series->colour);
    node_set(node, "mark", marks[series->mark]);
    node_set(node, "path", path.data);
    draw_ranges(plot, series, node);
    thicken_if_covered(plot, series, node);
}

static void draw_callout(const Plot *plot, size_t slot)
{
    double x = middle_of(plot, slot);
    Node *callout = node_add(plot->node, "callout", plot->chart->slots[slot].callout);
    set_x(callout, x);
    node_set_number(callout, "y", y_of(plot, chart_slot_peak(plot->chart, slot)));
    node_set(callout, "anchor", x < WIDTH * 0.25 ? "start" : x > WIDTH * 0.75 ? "end" : "middle");
}

/* A tooltip has room for one more digit than a page's text. */
static const char *tip_number(Pool *pool, Unit unit, double number)
{
    if (unit == UNIT_SECONDS && number >= 0.01 && known(number))
        return pool_printf(pool, "%s s", format_cell(pool, unit, number, number / 10));
    return known(number) ? format_number(pool, unit, number) : "";
}

static void add_field(Text *tips, const char *text)
{
    for (; text && *text; text++)
        text_add_span(tips, (Span){*text == '\t' || *text == '\n' ? " " : text, 1});
}

/*
 * Returns the tooltips. Each slot has a line with its title and the series' values, separated by
 * tabs.
 */
static const char *tips_of(const Chart *chart)
{
    Text tips = text_new(chart->pool);
    for (size_t slot = 0; slot < chart->slot_count; slot++) {
        add_field(&tips,
                  chart->slots[slot].title ? chart->slots[slot].title : chart->slots[slot].label);
        EACH (item, chart->series) {
            const Series *series = *item;
            text_printf(&tips, "\t%s", tip_number(chart->pool, chart->unit, series->values[slot]));
            if (series->high && series->high[slot] > series->low[slot])
                text_printf(&tips, " (%s\u2013%s)",
                            format_bare(chart->pool, chart->unit, series->low[slot]),
                            format_bare(chart->pool, chart->unit, series->high[slot]));
        }
        text_add(&tips, slot + 1 < chart->slot_count ? "\n" : "");
    }
    return tips.data;
}

void plot_chart(Node *node, const Chart *chart)
{
    Plot plot = plot_new(node, chart);
    double *stacked = NEW_ARRAY(chart->pool, double, chart->slot_count);
    node_set(node, "title", chart->title);
    node_set_flag(node, "caption", chart->has_caption);
    node_set(node, "y-title", chart->y_title);
    node_set(node, "tips", tips_of(chart));
    draw_levels(&plot);
    EACH (series, chart->series)
        draw_series(&plot, *series, stacked);
    draw_ticks(&plot);
    if (chart->seconds > 0)
        plot_time_ticks(chart->pool, node, chart->seconds);
    if (!draw_groups(&plot, false) || !draw_groups(&plot, true))
        node_set(node, "x-title", chart->x_title);
    for (size_t slot = 0; slot < chart->slot_count; slot++)
        if (chart->slots[slot].callout)
            draw_callout(&plot, slot);
}
