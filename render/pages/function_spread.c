#include "render/pages/function_spread.h"

#include "analysis/places.h"
#include "analysis/spread.h"
#include "render/chart.h"
#include "render/format.h"

enum { CHARTED_FUNCTIONS = 6, MOST_SLOTS = 64, NAME_LIMIT = 32 };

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

/* Neighbours share a slot where threads are many. It keeps their range, and names the longest. */
static void add_function(Page *page, Node *views, const Places *places, const Function *function)
{
    const double *seconds = function_seconds_by_thread(page->run, places, function);
    size_t count = places->threads.count, each = (count + MOST_SLOTS - 1) / MOST_SLOTS;
    Spread all = {0};
    for (size_t i = 0; i < count; i++)
        spread_add(&all, seconds[i], (double)i);
    if (!all.count)
        return;
    const char *name = format_name(page->pool, function->name, NAME_LIMIT);
    Chart *chart =
        add_chart(page, add_view(views, name), name, UNIT_SECONDS, (count + each - 1) / each);
    Phrase axis = {"axis.by-thread",
                   {{"each", UNIT_COUNT, NUMBER(each > 1 ? (double)each : MISSING)}}};
    chart->x_title = words_text(page->words, &axis);
    chart->y_title = "Time in the function";
    Series *series =
        chart_series(chart, name, function->category ? function->category : "plain", MARK_STACK);
    if (each > 1) {
        series->low = NEW_ARRAY(page->pool, double, chart->slot_count);
        series->high = NEW_ARRAY(page->pool, double, chart->slot_count);
    }
    for (size_t slot = 0; slot < chart->slot_count; slot++) {
        size_t first = slot * each, end = first + each < count ? first + each : count;
        Spread part = {0};
        for (size_t i = first; i < end; i++)
            spread_add(&part, seconds[i], (double)i);
        series->values[slot] = spread_mean(part);
        if (each > 1) {
            series->low[slot] = spread_result(part).min;
            series->high[slot] = spread_result(part).max;
        }
        chart->slots[slot] =
            (Slot){pool_printf(page->pool, "%zu", first),
                   thread_title(page, places->threads.items[first], end - first - 1)};
    }
    if (all.max > 1.2 * spread_mean(all))
        chart->slots[(size_t)all.max_at / each].callout =
            thread_title(page, places->threads.items[(size_t)all.max_at], 0);
}

void add_function_spread(Page *page, const Functions *functions)
{
    const Places *places = places_sampled(page->run, functions->source);
    if (!places || places->threads.count < 2)
        return;
    Node *panel =
        add_panel(page, "function-spread", "Spread over Threads", WIDE, functions->source);
    Node *views = add_views(panel, NULL);
    for (size_t i = 0; i < functions->all.count && i < CHARTED_FUNCTIONS; i++)
        if (functions->all.items[i].self_percent >= 1)
            add_function(page, views, places, &functions->all.items[i]);
    if (!views->children)
        node_remove(panel);
}
