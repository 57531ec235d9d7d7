#include "render/panels/rates.h"

#include "analysis/counters/group_metrics.h"
#include "analysis/counters/roofline.h"
#include "render/blocks/grid.h"
#include "render/blocks/scatter.h"
#include "render/format.h"

enum { METRIC_LIMIT = 200, POINT_LIMIT = 60, LABEL_LIMIT = 28 };

/* A region that only copies or waits would stretch the axes over many empty decades. */
#define LEAST_INTENSITY 1e-3

static void add_count_note(Page *page, Node *panel, const char *key, size_t count)
{
    if (count)
        add_note(page, panel, (Message){key, {{"count", UNIT_COUNT, NUMBER(count)}}});
}

void add_region_rates(Page *page, const char *id, size_t limit)
{
    const Table *table = table_of(page->run, &region_rates_table, 0);
    if (!table->rows.count)
        return;
    CountedRegions regions = counted_regions(page->run, table->source);
    Node *panel =
        add_panel(page, id, regions.items->name ? "Regions" : "Rates", WIDE, table->source);
    Grid grid = grid_of(page, table, limit);
    grid.hides_rest = true; /* Regions may nest, so they cannot be added up. */
    grid.colour = "series-1";
    size_t overheads = 0;
    for (size_t i = 0; i < regions.count && i < limit; i++) {
        grid.rows.items[i].is_faint = region_is_overhead(&regions.items[i]);
        overheads += grid.rows.items[i].is_faint;
    }
    grid_draw(&grid, panel, "region_rates",
              "region seconds* calls cpus gflops_per_second+ memory_gb_per_second+ flops_per_byte"
              " vector_fraction ipc watts");
    add_count_note(page, panel, "rates.overhead", overheads);
    add_count_note(page, panel, "rates.more", regions.count > limit ? regions.count - limit : 0);
}

void add_group_metrics(Page *page, const char *id, size_t regions)
{
    const Table *table = table_of(page->run, &group_metrics_table, 0);
    if (!table->rows.count)
        return;
    size_t shown = 1, seen = 1;
    for (; shown < table->rows.count && shown < METRIC_LIMIT; shown++) {
        const char *region = table_text(table, shown, "region");
        const char *before = table_text(table, shown - 1, "region");
        seen += (region || before) && !same(region, before);
        if (seen > regions)
            break;
    }
    Node *panel = add_panel(page, id, "Metrics of the event group", WIDE, table->source);
    Grid grid = grid_of(page, table, shown);
    grid.hides_rest = true;
    bool has_regions = table_text(table, shown - 1, "region") != NULL;
    grid.key_columns = has_regions ? 2 : 1;
    bool has_one_cpu = counted_regions(page->run, table->source).items->set->rates.count == 1;
    grid_draw(&grid, panel, "group_metrics",
              pool_printf(page->pool, "%s %s", has_regions ? "region metric" : "metric",
                          has_one_cpu ? "mean+" : "total+ mean+ least most"));
    if (shown < table->rows.count)
        add_note(page, panel, (Message){.key = "rates.more-metrics"});
}

static const char *say(Page *page, Message message)
{
    return words_text(page->words, &message);
}

static ScatterPoint point_for(Page *page, const RooflinePoint *point, const char *name,
                              double longest)
{
    return (ScatterPoint){
        .x = point->flops_per_byte,
        .y = point->gflops_per_second,
        .weight = ratio(point->seconds, longest),
        .label = format_name(page->pool, name, LABEL_LIMIT),
        .title = say(page, (Message){"roofline.point",
                                     {{"name", UNIT_TEXT, TEXT(name)},
                                      {"gflops", UNIT_NUMBER, NUMBER(point->gflops_per_second)},
                                      {"intensity", UNIT_NUMBER, NUMBER(point->flops_per_byte)},
                                      {"time", UNIT_DURATION, NUMBER(point->seconds)}}}),
    };
}

static const char *peak_label(Page *page, const char *key, double peak)
{
    return known(peak) ? say(page, (Message){key, {{"peak", UNIT_NUMBER, NUMBER(peak)}}}) : NULL;
}

static void note_peaks(Page *page, Node *panel, Peaks peaks)
{
    bool has_neither = !known(peaks.gflops_per_second) && !known(peaks.gb_per_second);
    if (!known(peaks.nodes))
        add_missing(page, panel, (Message){"roofline.hosts"});
    else if (!known(peaks.gflops_per_second + peaks.gb_per_second))
        add_missing(page, panel,
                    (Message){"roofline.peaks",
                              {{"gflops", UNIT_NUMBER, NUMBER(peaks.gflops_per_second)},
                               {"bandwidth", UNIT_NUMBER, NUMBER(peaks.gb_per_second)},
                               {"neither", UNIT_ID, NUMBER(has_neither ? 1 : MISSING)}}});
    if (!has_neither)
        add_note(
            page, panel,
            (Message){"roofline.nodes",
                      {{"nodes", UNIT_COUNT, NUMBER(peaks.nodes > 1 ? peaks.nodes : MISSING)}}});
}

void add_roofline(Page *page)
{
    const Roofline *roofline = roofline_of(page->run);
    if (!roofline->source)
        return;
    const Table *table = table_of(page->run, &roofline_table, 0);
    Peaks peaks = roofline->peaks;
    Scatter scatter = {
        .title = "Roofline",
        .x_title = say(page, (Message){"roofline.x"}),
        .y_title = say(page, (Message){"roofline.y"}),
        .roof = {.slope = peaks.gb_per_second,
                 .height = peaks.gflops_per_second,
                 .slope_label = peak_label(page, "roofline.memory", peaks.gb_per_second),
                 .height_label = peak_label(page, "roofline.compute", peaks.gflops_per_second)},
    };
    size_t above = 0;
    for (size_t i = 0; i < roofline->points.count && i < POINT_LIMIT; i++) {
        const RooflinePoint *point = &roofline->points.items[i];
        if (i && point->flops_per_byte < LEAST_INTENSITY)
            continue;
        above += point->is_above_peak;
        PUSH(page->pool, scatter.points,
             point_for(page, point, table_text(table, i, "region"),
                       roofline->points.items->seconds));
    }
    Node *panel = add_panel(page, "roofline", scatter.title, WIDE, roofline->source);
    add_scatter(page, panel, &scatter);
    add_count_note(page, panel, "roofline.above", above);
    note_peaks(page, panel, peaks);
    if (roofline->is_from_misses)
        add_note(page, panel, (Message){"roofline.misses"});
    add_count_note(page, panel, "roofline.hidden", roofline->points.count - scatter.points.count);

    /* Without peaks, this table would only repeat that of the regions' rates. */
    if (roofline->source == rated_source(page->run) && !known(peaks.gflops_per_second) &&
        !known(peaks.gb_per_second))
        return;
    Grid grid = grid_of(page, table, POINT_LIMIT);
    grid.hides_rest = true;
    grid.colour = "series-1";
    grid_draw(&grid, panel, "roofline",
              "region seconds* flops_per_byte gflops_per_second+ roof_gflops_per_second"
              " compute_fraction bandwidth_fraction ceiling");
}
