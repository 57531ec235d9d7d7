#include "render/panels/by_thread.h"

#include "analysis/code/thread_functions.h"
#include "analysis/compare/code_match.h"
#include "analysis/spread.h"
#include "render/blocks/chart.h"
#include "render/format.h"

enum { CHARTED_FUNCTIONS = 6, MOST_SLOTS = 64, NAME_LIMIT = 40 };

/* Where threads are many, neighbours share a slot, which shows their mean and keeps their range. */
typedef struct {
    Page *page;
    const Places *places;
    Chart *chart;
    size_t each;
} ThreadChart;

static const char *thread_title(Page *page, const Place *first, size_t others)
{
    const Place *process = first->parent;
    Phrase title = {"slot.thread",
                    {{"thread", UNIT_ID, NUMBER(first->number)},
                     {"rank", UNIT_ID, NUMBER(process->is_rank ? process->number : MISSING)},
                     {"host", UNIT_TEXT, TEXT(process->parent->name)},
                     {"others", UNIT_COUNT, NUMBER(others ? (double)others : MISSING)}}};
    return words_text(page->words, &title);
}

static ThreadChart add_thread_chart(Page *page, Node *parent, const Places *places,
                                    const char *title)
{
    size_t count = places->threads.count, each = (count + MOST_SLOTS - 1) / MOST_SLOTS;
    Chart *chart = add_chart(page, parent, title, UNIT_SECONDS, (count + each - 1) / each);
    Phrase axis = {"axis.by-thread",
                   {{"each", UNIT_COUNT, NUMBER(each > 1 ? (double)each : MISSING)}}};
    chart->x_title = words_text(page->words, &axis);
    chart->y_title = "Time";
    for (size_t slot = 0, first = 0; first < count; slot++, first += each) {
        size_t others = (count - first < each ? count - first : each) - 1;
        chart->slots[slot] = (Slot){pool_printf(page->pool, "%zu", first),
                                    thread_title(page, places->threads.items[first], others)};
    }
    return (ThreadChart){page, places, chart, each};
}

static Spread spread_of(const double *seconds, size_t first, size_t end)
{
    Spread spread = {0};
    for (size_t i = first; i < end; i++)
        spread_add(&spread, seconds[i], (double)i);
    return spread_result(spread);
}

/* Of stacked series only the lowest can show its range. It also names a thread that stands out. */
static void add_series(ThreadChart *threads, const char *name, const char *category,
                       const double *seconds)
{
    Chart *chart = threads->chart;
    size_t count = threads->places->threads.count, each = threads->each;
    bool is_lowest = !chart->series.count;
    Series *series = chart_series(
        chart, name, category ? category_colour(threads->page, category) : "plain", MARK_STACK);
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
            thread_title(threads->page, threads->places->threads.items[(size_t)all.max_at], 0);
}

void add_time_by_thread(Page *page, const Places *places)
{
    size_t count = places->threads.count;
    if (count < 2 || places->are_mixed || !known(places->run.seconds))
        return;
    const char *title = "Time by Thread";
    Node *panel = add_panel(page, "time-by-thread", title, WIDE, places->source);
    ThreadChart chart = add_thread_chart(page, panel, places, title);
    double *seconds = NEW_ARRAY(page->pool, double, count);
    for (size_t category = 0; category < places->categories.count; category++) {
        for (size_t i = 0; i < count; i++) {
            const Place *thread = places->threads.items[i];
            seconds[i] = thread->seconds * thread->percents[category] / 100;
        }
        const char *name = places->categories.items[category];
        if (spread_of(seconds, 0, count).max >= 0.005 * places->run.seconds)
            add_series(&chart, name, name, seconds);
    }
    if (!chart.chart->series.count)
        node_remove(panel);
}

void add_function_spread(Page *page, const Functions *functions)
{
    const Places *places = places_sampled(page->run, functions->source);
    if (!places || places->threads.count < 2 || places->are_mixed)
        return;
    Node *panel =
        add_panel(page, "function-spread", "Spread over Threads", WIDE, functions->source);
    Node *views = add_views(panel, NULL);
    for (size_t i = 0; i < functions->all.count && i < CHARTED_FUNCTIONS; i++) {
        const Function *function = &functions->all.items[i];
        double *seconds = NEW_ARRAY(page->pool, double, places->threads.count);
        for (size_t t = 0; t < places->threads.count; t++)
            seconds[t] = thread_function_seconds(page->run, places->source,
                                                 places->threads.items[t]->id, function);
        if (function->self_percent < 1 || !spread_of(seconds, 0, places->threads.count).count)
            continue;
        const char *name = format_name(page->pool, function->name, NAME_LIMIT);
        Node *view = add_keyed_view(views, function_source_name(page->pool, function), name);
        ThreadChart chart = add_thread_chart(page, view, places, name);
        add_series(&chart, name, function->category, seconds);
    }
    if (!views->children)
        node_remove(panel);
}
