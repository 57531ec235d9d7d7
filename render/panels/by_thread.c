#include "render/panels/by_thread.h"

#include "analysis/code/thread_functions.h"
#include "analysis/compare/code_match.h"
#include "analysis/spread.h"
#include "render/format.h"

enum { CHARTED_FUNCTIONS = 6, MOST_SLOTS = 64, NAME_LIMIT = 40 };

static const char *thread_title(Page *page, const Place *first, size_t others)
{
    const Place *process = first->parent;
    Message title = {"slot.thread",
                     {{"thread", UNIT_ID, NUMBER(first->number)},
                      {"rank", UNIT_ID, NUMBER(process->is_rank ? process->number : MISSING)},
                      {"host", UNIT_TEXT, TEXT(process->parent->name)},
                      {"others", UNIT_COUNT, NUMBER(others ? (double)others : MISSING)}}};
    return words_text(page->words, &title);
}

ThreadChart add_thread_chart(Page *page, Node *parent, const Place *const *threads, size_t count,
                             const char *title, const char *axis)
{
    size_t each = (count + MOST_SLOTS - 1) / MOST_SLOTS;
    Chart *chart = add_chart(page, parent, title, UNIT_SECONDS, (count + each - 1) / each);
    Message x_title = {axis, {{"each", UNIT_COUNT, NUMBER(each > 1 ? (double)each : MISSING)}}};
    chart->x_title = words_text(page->words, &x_title);
    chart->y_title = "Time";
    for (size_t slot = 0, first = 0; first < count; slot++, first += each) {
        size_t others = (count - first < each ? count - first : each) - 1;
        chart->slots[slot] = (Slot){pool_printf(page->pool, "%zu", first),
                                    thread_title(page, threads[first], others)};
    }
    return (ThreadChart){
        .page = page, .threads = threads, .count = count, .each = each, .chart = chart};
}

static ThreadChart chart_all_threads(Page *page, Node *parent, const Places *places,
                                     const char *title)
{
    return add_thread_chart(page, parent, (const Place *const *)places->threads.items,
                            places->threads.count, title, "axis.by-thread");
}

static Spread spread_of(const double *seconds, size_t first, size_t end)
{
    Spread spread = {0};
    for (size_t i = first; i < end; i++)
        spread_add(&spread, seconds[i], (double)i);
    return spread_result(spread);
}

void thread_chart_series(ThreadChart *threads, const char *name, const char *colour,
                         const double *seconds)
{
    Chart *chart = threads->chart;
    size_t count = threads->count, each = threads->each;
    bool is_lowest = !chart->series.count;
    Series *series = chart_series(chart, name, colour, MARK_STACK);
    if (is_lowest && each > 1) {
        series->low = NEW_ARRAY(chart->pool, double, chart->slot_count);
        series->high = NEW_ARRAY(chart->pool, double, chart->slot_count);
    }
    for (size_t slot = 0, first = 0; first < count; slot++, first += each) {
        Spread part = spread_of(seconds, first, count - first < each ? count : first + each);
        series->values[slot] = spread_mean(part);
        if (series->low) {
            series->low[slot] = part.min;
            series->high[slot] = part.max;
        }
    }
    Spread all = spread_of(seconds, 0, count);
    size_t near_top = 0;
    for (size_t i = 0; i < count; i++)
        near_top += seconds[i] > 0.95 * all.max;
    if (is_lowest && near_top == 1)
        chart->slots[(size_t)all.max_at / each].callout =
            thread_title(threads->page, threads->threads[(size_t)all.max_at], 0);
}

void add_time_by_thread(Page *page, const Places *places)
{
    size_t count = places->threads.count;
    if (count < 2 || places->are_mixed || !known(places->run.seconds))
        return;
    const char *title = "Profiled Time by Thread";
    Node *panel = add_panel(page, "time-by-thread", title, WIDE, places->source);
    ThreadChart chart = chart_all_threads(page, panel, places, title);
    double *seconds = NEW_ARRAY(page->pool, double, count);
    for (size_t category = 0; category < places->categories.count; category++) {
        for (size_t i = 0; i < count; i++) {
            const Place *thread = places->threads.items[i];
            seconds[i] = thread->seconds * thread->percents[category] / 100;
        }
        const char *name = places->categories.items[category];
        if (spread_of(seconds, 0, count).max >= 0.005 * places->run.seconds)
            thread_chart_series(&chart, name, category_colour(page, name), seconds);
    }
    if (!chart.chart->series.count)
        node_remove(panel);
}

void add_function_spread(Page *page, const Hotspots *hotspots)
{
    const Functions *functions = hotspots->functions;
    const Places *places = places_sampled(page->run, functions->source);
    if (!places || places->threads.count < 2 || places->are_mixed)
        return;
    Node *panel =
        add_panel(page, "function-spread", "Spread over Threads", WIDE, functions->source);
    Node *views = add_views(panel, NULL);
    for (size_t i = 0, tried = 0; i < hotspots->all.count && tried < CHARTED_FUNCTIONS; i++) {
        const Function *function = hotspots->all.items[i]->function;
        if (!function)
            continue;
        tried++;
        double *seconds = NEW_ARRAY(page->pool, double, places->threads.count);
        for (size_t t = 0; t < places->threads.count; t++)
            seconds[t] = thread_function_seconds(page->run, places->source,
                                                 places->threads.items[t]->id, function);
        if (!(spread_of(seconds, 0, places->threads.count).max >= 0.01 * places->run.seconds))
            continue;
        const char *name = format_name(page->pool, function->name, NAME_LIMIT);
        Node *view = add_keyed_view(views, function_source_name(page->pool, function), name);
        ThreadChart chart = chart_all_threads(page, view, places, name);
        thread_chart_series(
            &chart, name, function->category ? category_colour(page, function->category) : "plain",
            seconds);
    }
    if (!views->children)
        node_remove(panel);
}
