#include "render/panels/buckets.h"

#include "analysis/code/buckets.h"
#include "render/blocks/chart.h"
#include "render/blocks/grid.h"
#include "render/panels/code.h"

static void add_column(Chart *chart, const Table *table, const char *key, const char *colour,
                       Mark mark)
{
    const Column *columns = table->spec->columns;
    Series *series = chart_series(chart, columns[column_index(columns, key)].heading, colour, mark);
    for (size_t row = 0; row < table->rows.count; row++)
        series->values[row] = table_number(table, row, key);
}

/* This is a table, so that the counts can stand beside the bars. A chart has only one axis. */
static void add_buckets(Page *page, const TableSpec *spec, const char *id, const char *title,
                        const char *bucket, const char *counted)
{
    const Table *table = table_of(page->run, spec, 0);
    if (!table->rows.count)
        return;
    Column *columns = copy_columns(page, spec->columns);
    columns[column_index(columns, "bucket")].heading = bucket;
    columns[column_index(columns, "count")].heading = counted;
    Grid grid = grid_of(page, table, table->rows.count);
    grid.columns = columns;
    grid.full_bar = 100;
    grid.colour = series_colour(0);
    grid_draw(&grid, add_panel(page, id, title, HALF, table->source), spec->name,
              "bucket count percent* cumulated_percent");
}

void add_function_profile(Page *page)
{
    add_buckets(page, &function_profile_table, "function-profile", "Function Based Profile",
                "Own coverage", "Functions");
}

static void add_levels(Page *page, const Table *table)
{
    static const char *const edges[] = {"8", "4", "2", "1", "0.5", "0.25", "0.125", "0"};
    const char *title = "Loop Based Profiles";
    Chart *chart = add_chart(page, add_panel(page, "loop-profile", title, HALF, table->source),
                             title, UNIT_PERCENT, table->rows.count);
    chart->x_title = words_text(page->words, &(Message){"axis.own-coverage"});
    chart->y_title = "Coverage";
    for (size_t row = 0; row < table->rows.count && row < COUNT_OF(edges); row++) {
        const char *bucket = table_text(table, row, "bucket");
        Message slot = {"slot.bucket",
                        {{"bucket", UNIT_TEXT, TEXT(bucket)},
                         {"count", UNIT_COUNT, NUMBER(table_number(table, row, "count"))}}};
        chart->slots[row] = (Slot){edges[row], words_text(page->words, &slot)};
    }
    add_column(chart, table, "innermost_percent", series_colour(0), MARK_STACK);
    add_column(chart, table, "between_percent", series_colour(1), MARK_STACK);
    add_column(chart, table, "outermost_percent", series_colour(2), MARK_STACK);
    add_column(chart, table, "cumulated_percent", "plain", MARK_POINTS);
}

void add_loop_profiles(Page *page)
{
    const Table *levels = table_of(page->run, &loop_profile_table, 0);
    if (!levels->rows.count)
        return;
    add_levels(page, levels);
    add_buckets(page, &innermost_loop_profile_table, "innermost-loop-profile",
                "Innermost Loop Based Profiles", "Own coverage", "Loops");
    const char *id = "iteration-profile", *title = "Low Iteration Count Profiles";
    if (table_of(page->run, &iteration_profile_table, 0)->rows.count)
        add_buckets(page, &iteration_profile_table, id, title, "Iterations", "Loops");
    else if (!loops_of(page->run)->has_bodies)
        /*
         * Reading the executable cannot give iteration counts, so their absence is then not noted.
         */
        add_missing(page, add_panel(page, id, title, WIDE, NULL), (Message){"loops.no-iterations"});
    add_buckets(page, &path_profile_table, "path-profile", "Path Count Profiles", "Paths", "Loops");
}
