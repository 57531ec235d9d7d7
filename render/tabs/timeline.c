/* The Timeline tab: activity and phases from samples, and interval counters over time. */
#include "analysis/counters/counters.h"
#include "analysis/part.h"
#include "analysis/time/breakdown.h"
#include "analysis/timeline/phases.h"
#include "base/text.h"
#include "render/blocks/chart.h"
#include "render/blocks/grid.h"
#include "render/blocks/lanes.h"
#include "render/format.h"
#include "render/panels/timeline_lanes.h"
#include "render/tabs/pages.h"

#define NOTABLE_GAP 0.1 /* A note appears if the samples miss this share of the workers' time. */

enum {
    FUNCTION_LIMIT = 7,
    NAME_LIMIT = 40,
    PHASE_LIMIT = 60,

    /* A first phase with more than this share of the run distorts a benchmark. */
    SET_UP_PERCENT = 20,

    MAIN_PERCENT = 80, /* With more than this share, it is the program itself and not its set-up. */
};

static Chart *add_time_chart(Page *page, Node *parent, const char *title, Unit unit, double seconds,
                             size_t columns)
{
    Chart *chart = add_chart(page, parent, title, unit, columns);
    chart->seconds = seconds;
    chart->x_title = "Time (s)";
    for (size_t column = 0; column < columns; column++)
        chart->slots[column].title = column_title(page, seconds, column, columns);
    return chart;
}

/*
 * Adds a chart in units of busy threads or, if the samples do not measure time, in percent of the
 * average column. Sets `scale` to the factor from weights to that unit.
 */
static Chart *add_activity_chart(Page *page, Node *parent, const Timeline *timeline, double *scale)
{
    size_t columns = columns_for(timeline, timeline->samples, 1);
    bool has_seconds = known(timeline->seconds_per_weight);
    double weight = 0;
    EACH (activity, timeline->activities)
        weight += activity->weight;
    *scale = (double)columns *
             (has_seconds ? timeline->seconds_per_weight / timeline->seconds : 100 / weight);
    Chart *chart =
        add_time_chart(page, parent, "Activity over time", has_seconds ? UNIT_NUMBER : UNIT_PERCENT,
                       timeline->seconds, columns);
    chart->y_title = has_seconds ? "Busy threads" : "Share of the mean rate";
    return chart;
}

static void add_stack(Chart *chart, const char *name, const char *colour, const double *weights,
                      double scale)
{
    Series *series = NULL;
    for (size_t column = 0; column < chart->slot_count; column++) {
        if (!(weights[column] > 0))
            continue;
        series = series ? series : chart_series(chart, name, colour, MARK_STACK);
        series->values[column] = weights[column] * scale;
    }
}

/* Without this line, a job that had half of its cores would seem to be fully busy. */
static void add_worker_line(Page *page, Chart *chart, const Timeline *timeline)
{
    const Account *account = thread_account(page->run, timeline->source);
    if (!account || !known(timeline->seconds_per_weight))
        return;
    Series *line = chart_series(chart, "All workers", "plain", MARK_GUIDE);
    for (size_t column = 0; column < chart->slot_count; column++)
        line->values[column] = (double)account->workers.count;
}

static void note_gap(Page *page, Node *panel, const Timeline *timeline)
{
    const Account *account = thread_account(page->run, timeline->source);
    if (!account || !known(timeline->seconds_per_weight))
        return;
    double sampled = 0, all = account->length * (double)account->workers.count;
    EACH (worker, account->workers)
        EACH (time, worker->code)
            sampled += time->origin == FROM_SAMPLES ? time->seconds : 0;
    if (sampled < (1 - NOTABLE_GAP) * all)
        add_note(page, panel,
                 (Message){"timeline.gap", {{"share", UNIT_FRACTION, NUMBER(1 - sampled / all)}}});
}

static void add_by_category(Page *page, Node *parent, const Timeline *timeline)
{
    double scale;
    Chart *chart = add_activity_chart(page, parent, timeline, &scale);
    Track track = timeline_track(page->pool, timeline, chart->slot_count);
    for (Category category = 0; category < CATEGORY_COUNT; category++)
        add_stack(chart, category_name(category), category_name(category), track.weights[category],
                  scale);
    add_worker_line(page, chart, timeline);
}

static void add_by_function(Page *page, Node *parent, const Timeline *timeline)
{
    double scale;
    Chart *chart = add_activity_chart(page, parent, timeline, &scale);
    const Functions *functions = functions_in(page->run, timeline->source);
    size_t columns = chart->slot_count;
    double *weights = NEW_ARRAY(page->pool, double, (FUNCTION_LIMIT + 1) * columns);
    EACH (activity, timeline->activities) {
        size_t place = activity->function ? (size_t)(activity->function - functions->all.items)
                                          : FUNCTION_LIMIT;
        spread_over_time(weights + (place < FUNCTION_LIMIT ? place : FUNCTION_LIMIT) * columns,
                         columns, timeline->seconds, slice_start(timeline, activity->slice),
                         slice_start(timeline, activity->slice + 1), activity->weight);
    }
    for (size_t i = 0; i < FUNCTION_LIMIT && i < functions->all.count; i++)
        add_stack(chart, format_name(page->pool, functions->all.items[i].name, NAME_LIMIT),
                  series_colour(i), weights + i * columns, scale);
    add_stack(chart, "All others", "Others", weights + FUNCTION_LIMIT * columns, scale);
    add_worker_line(page, chart, timeline);
}

static const char *phase_colour(const Phase *phase)
{
    static const char *const colours[] = {"phase-1",   "phase-2",   "phase-3",   "phase-4",
                                          "series-11", "series-12", "series-10", "series-7"};
    return phase->kind ? colours[(phase->kind - 1) % COUNT_OF(colours)] : "none";
}

static void add_phase_lane(Page *page, Node *parent, const Phases *phases)
{
    double seconds = LAST(*phases).stop;
    Text tips = text_new(page->pool);
    const Phase *current = phases->items;
    for (size_t column = 0; column < COLUMN_LIMIT; column++) {
        while (current < &LAST(*phases) &&
               current->stop < seconds * ((double)column + 0.5) / COLUMN_LIMIT)
            current++;
        const char *name = format_name(page->pool, current->name, NAME_LIMIT);
        text_join(&tips, "\n", span_copy(page->pool, (Span){name, strcspn(name, "\t\n")}));
    }
    LaneSpan *spans = NEW_ARRAY(page->pool, LaneSpan, phases->count);
    EACH (phase, *phases)
        spans[phase - phases->items] =
            (LaneSpan){phase->name, phase_colour(phase), phase->start, phase->stop};
    Lanes lanes = add_lanes(page, parent, "Phases", seconds, tips.data);
    lanes_add_spans(&lanes, spans, phases->count);
    lanes_finish(&lanes);
}

static void add_phases(Page *page, const Timeline *timeline)
{
    const Phases *phases = phases_of(page->run);
    Node *panel = add_panel(page, "phases", "Phases", WIDE, timeline->source);
    if (phases->count > 1)
        add_phase_lane(page, panel, phases);
    Grid grid = grid_of(page, table_of(page->run, &phases_table, 0), PHASE_LIMIT);
    for (size_t i = 0; i < grid.rows.count; i++)
        grid.rows.items[i].colour = phase_colour(&phases->items[i]);
    grid.rest_colour = "Others";
    grid_draw(&grid, panel, "phases",
              "name seconds* percent start_seconds function_percent category:category_percent "
              "busy_threads ipc watts samples command");
    double first = metric_value(page->run, METRIC_FIRST_PHASE_PERCENT);
    if (first > SET_UP_PERCENT && first < MAIN_PERCENT)
        add_note(page, panel,
                 (Message){"phases.set-up", {{"percent", UNIT_PERCENT, NUMBER(first)}}});
    if (phases->count == 1)
        add_note(page, panel, (Message){timeline->samples < 80 ? "phases.too-few" : "phases.one"});
}

static void add_samples(Page *page, const Timeline *timeline)
{
    Node *panel = add_panel(page, "activity", "Activity over Time", WIDE, timeline->source);
    Node *views = add_views(panel, "activity");
    add_by_category(page, add_keyed_view(views, "category", "By category"), timeline);
    add_by_function(page, add_keyed_view(views, "function", "By function"), timeline);
    note_gap(page, panel, timeline);
    if (metric_value(page->run, METRIC_RANKS) > 1)
        add_note(page, panel, (Message){"timeline.ranks"});
    if (shown_part(page->run).from > 0)
        add_note(page, panel, part_message(page->run, "part.timeline"));
    add_phases(page, timeline);
    add_thread_lanes(page, timeline);
}

static void add_counter_chart(Page *page, Node *parent, const Column *column, Quantities **windows,
                              double seconds)
{
    double values[COLUMN_LIMIT], peak = 0;
    for (size_t i = 0; i < COLUMN_LIMIT; i++)
        peak = fmax(peak, values[i] = quantity_value(windows[i], column->key));
    if (!(peak > 0))
        return;
    Chart *chart = add_time_chart(page, add_keyed_view(parent, column->key, column->heading),
                                  column->heading, column->unit, seconds, COLUMN_LIMIT);
    memcpy(chart_series(chart, column->heading, "series-1", MARK_LINE)->values, values,
           sizeof values);
}

static void add_counters(Page *page, const CounterSet *set)
{
    static const struct {
        const char *id, *title, *keys;
    } panels[] = {
        {"counters-over-time", "Counters over Time",
         "ipc ghz gflops_per_second back_end_fraction branch_mpki l1d_mpki l3_mpki "
         "cache_miss_percent"
         " memory_gb_per_second cpus_utilised switches_per_second faults_per_second"},
        {"power-over-time", "Power over Time", "watts"},
    };
    double seconds = quantity_value(set->domains.items->quantities, "seconds"),
           moments[COLUMN_LIMIT + 1];
    for (size_t i = 0; i <= COLUMN_LIMIT; i++)
        moments[i] = seconds * (double)i / COLUMN_LIMIT;
    Quantities **windows = quantities_over_time(page->run, set, moments, COLUMN_LIMIT);
    for (size_t i = 0; i < COUNT_OF(panels) && seconds > 0; i++) {
        Node *panel = add_panel(page, panels[i].id, panels[i].title, WIDE, set->source);
        Node *views = add_views(panel, panels[i].id);
        for (Span rest = span_of(panels[i].keys), key; span_split(&rest, ' ', &key);)
            add_counter_chart(page, views, counter_column(key), windows, seconds);
        if (!views->children)
            node_remove(panel);
    }
}

static void draw(Page *page)
{
    const Timeline *timeline = timeline_of(page->run);
    const CounterSet *set = interval_counters(page->run);
    if (timeline && timeline->samples >= 2 * COLUMN_SAMPLES)
        add_samples(page, timeline);
    if (set)
        add_counters(page, set);
}

const PageSpec timeline_page = {"timeline", "Timeline", draw};
