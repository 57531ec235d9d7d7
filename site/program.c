/* A program's page: how its time has moved in each setup, which runs were slower, and scaling. */
#include "analysis/history/gate.h"
#include "render/blocks/chart.h"
#include "render/format.h"
#include "render/panels/comparison.h"
#include "site/parts.h"

enum { RUN_LIMIT = 1000, TREND_LIMIT = 6, POINT_LIMIT = 120, COMMAND_LIMIT = 70 };

static const char *verdict_key(const IndexRow *newest)
{
    if (!index_row_is_profiled(newest))
        return outcome_name(OUTCOME_UNTESTED);
    if (!index_row_is_complete(newest))
        return index_row_text(newest, INDEX_INCOMPLETE);
    const char *trend = index_row_text(newest, INDEX_TREND);
    return trend ? trend : outcome_name(OUTCOME_UNTESTED);
}

static void draw_verdict(SiteDoc *doc, const IndexRow *newest)
{
    Page *page = &doc->page;
    Message verdict = {
        pool_printf(page->pool, "site.newest-%s", verdict_key(newest)),
        {{"seconds", UNIT_SECONDS, newest->cells[INDEX_SECONDS]},
         {"faster", UNIT_COUNT, NUMBER(index_row_number(newest, INDEX_RATIO) < 1)},
         {"usual", UNIT_SECONDS, newest->cells[INDEX_USUAL]},
         {"change", UNIT_FRACTION, NUMBER(fabs(index_row_number(newest, INDEX_RATIO) - 1))}},
    };
    Node *panel = add_panel(page, "newest", "The newest run", WIDE, NULL);
    words_write(page->words, node_add(panel, "verdict", NULL), &verdict);
    add_runs(doc, panel, (RunIndex){(IndexRow *[]){(IndexRow *)newest}, 1, 1},
             "label started user job workers seconds parallel_efficiency verdict");
    if (!index_row_text(newest, INDEX_TREND) && index_row_is_profiled(newest))
        add_note(page, panel,
                 (Message){"site.too-few", {{"least", UNIT_COUNT, NUMBER(GATE_LEAST)}}});
}

static Chart *add_trend(SiteDoc *doc, Node *panel, RunIndex series, const char *title, Unit unit)
{
    Pool *pool = doc->page.pool;
    Chart *chart = add_chart(&doc->page, panel, title, unit, series.count);
    chart->x_title = "Runs, oldest first";
    for (size_t i = 0; i < series.count; i++) {
        const IndexRow *entry = series.items[i];
        const char *started = index_row_text(entry, INDEX_STARTED);
        const char *label = index_row_text(entry, INDEX_LABEL);
        chart->slots[i] = (Slot){
            started ? pool_printf(pool, "%.10s", started) : pool_printf(pool, "%zu", i + 1),
            started ? pool_printf(pool, "%s, %s", label, format_date(pool, started)) : label,
        };
        if (!entry->lacks_page)
            chart->slots[i].href =
                pool_printf(pool, "../%s", site_run_path(pool, index_row_text(entry, INDEX_ID)));
    }
    return chart;
}

/* An incomplete run leaves a gap, since its point would look like an improvement. */
static void plot_field(Series *line, RunIndex series, IndexColumn field)
{
    for (size_t i = 0; i < series.count; i++)
        line->values[i] = index_row_is_complete(series.items[i])
                              ? index_row_number(series.items[i], field)
                              : MISSING;
}

static void mark_regressions(Chart *chart, RunIndex series)
{
    Series *marks = NULL;
    for (size_t i = series.count; i-- > 0;) {
        const IndexRow *entry = series.items[i];
        if (!index_row_is_slower(entry))
            continue;
        if (!marks) {
            marks = chart_series(chart, "Slower than usual", "bad", MARK_RINGS);
            chart->slots[i].callout =
                pool_printf(chart->pool, "+%s",
                            format_number(chart->pool, UNIT_FRACTION,
                                          index_row_number(entry, INDEX_RATIO) - 1));
        }
        marks->values[i] = index_row_number(entry, INDEX_SECONDS);
    }
}

static const char *setup_title(Page *page, const IndexRow *entry)
{
    const char *command = index_row_text(entry, INDEX_COMMAND);
    return words_text(page->words,
                      &(Message){"site.setup",
                                 {{"command", UNIT_TEXT,
                                   TEXT(command ? format_name(page->pool, command, COMMAND_LIMIT)
                                                : program_name(entry))},
                                  {"workers", UNIT_COUNT, entry->cells[INDEX_WORKERS]},
                                  {"user", UNIT_TEXT, entry->cells[INDEX_USER]}}});
}

static RunIndex newest_points(RunIndex series)
{
    return series.count > POINT_LIMIT
               ? (RunIndex){series.items + series.count - POINT_LIMIT, POINT_LIMIT}
               : series;
}

static void draw_series(SiteDoc *doc, RunIndex series, size_t number)
{
    Page *page = &doc->page;
    series = newest_points(series);
    Node *panel = add_panel(page, pool_printf(page->pool, "setup-%zu", number),
                            setup_title(page, LAST(series)), WIDE, NULL);
    Node *views = add_views(panel, "trend");
    Chart *times = add_trend(doc, add_view(views, "Time"), series, "Time", UNIT_SECONDS);
    plot_field(chart_series(times, "Time", "series-1", MARK_POINTS), series, INDEX_SECONDS);
    if (known(run_index_sum(series, INDEX_USUAL)))
        plot_field(chart_series(times, "Usual time", "plain", MARK_GUIDE), series, INDEX_USUAL);
    mark_regressions(times, series);
    times->top = 1.1 * chart_peak(times); /* room for the rings */
    if (!known(run_index_sum(series, INDEX_EFFICIENCY)))
        return;
    Chart *shares =
        add_trend(doc, add_view(views, "Efficiency"), series, "Parallel efficiency", UNIT_FRACTION);
    shares->y_title = shares->title;
    shares->top = 1;
    plot_field(chart_series(shares, "Efficiency", "series-3", MARK_POINTS), series,
               INDEX_EFFICIENCY);
}

static void draw_trends(SiteDoc *doc, RunIndex rows)
{
    RunIndexParts all_series = run_index_split(doc->page.pool, rows, INDEX_SERIES);
    size_t count = 0;
    EACH (series, all_series)
        if (series->count > 1 && index_row_is_profiled(LAST(*series)) &&
            known(run_index_sum(*series, INDEX_SECONDS)) && count++ < TREND_LIMIT)
            draw_series(doc, *series, count);
    if (count > TREND_LIMIT)
        add_note(&doc->page, doc->page.node->last,
                 (Message){"site.setups", {{"more", UNIT_COUNT, NUMBER(count - TREND_LIMIT)}}});
}

/* Jobs differ in size, so each is a bar of its own. A job that was stopped has its bar too. */
static void add_job_bars(SiteDoc *doc, Node *views, RunIndex jobs, IndexColumn field)
{
    const Column *column = &index_columns[field];
    if (!known(run_index_sum(jobs, field)))
        return;
    Chart *chart =
        add_trend(doc, add_view(views, column->heading), jobs, column->heading, column->unit);
    chart->top = column->unit == UNIT_FRACTION ? 1 : 0;
    Series *bars = chart_series(chart, column->heading, "series-1", MARK_STACK);
    for (size_t i = 0; i < jobs.count; i++)
        bars->values[i] = index_row_number(jobs.items[i], field);
}

static void draw_jobs(SiteDoc *doc, RunIndex rows)
{
    Page *page = &doc->page;
    RunIndex jobs = {0};
    EACH (row, rows)
        if (!index_row_is_profiled(*row) && known(index_row_number(*row, INDEX_SECONDS)))
            PUSH(page->pool, jobs, *row);
    if (jobs.count < 2)
        return;
    RunIndex shown = newest_points(jobs);
    Node *panel = add_panel(page, "job-trend", "Jobs without a profile", WIDE, NULL);
    Node *views = add_views(panel, NULL);
    add_job_bars(doc, views, shown, INDEX_EFFICIENCY);
    add_job_bars(doc, views, shown, INDEX_LOST);
    add_job_bars(doc, views, shown, INDEX_SECONDS);
    if (shown.count < jobs.count)
        add_note(page, panel,
                 (Message){"site.newest",
                           {{"shown", UNIT_COUNT, NUMBER(shown.count)},
                            {"runs", UNIT_COUNT, NUMBER(jobs.count)}}});
}

static void draw_regressions(SiteDoc *doc, RunIndex rows)
{
    RunIndex slower = {0};
    EACH (entry, rows)
        if (index_row_is_slower(*entry))
            PUSH(doc->page.pool, slower, *entry);
    if (slower.count)
        add_newest_runs(doc, add_panel(&doc->page, "regressions", "Regressions", WIDE, NULL),
                        slower, RUN_LIMIT,
                        "label started user job workers seconds usual_seconds ratio tags verdict");
}

static void draw_scaling(SiteDoc *doc, Runs study, ScalingKind kind)
{
    Page *page = &doc->page;
    const Scaling *scaling = study.count ? scaling_of(page->pool, study, kind) : NULL;
    if (!scaling)
        return;
    site_doc_tab(doc, "scaling", "Scaling");
    page->run = study.items[0];
    add_scaling(page, scaling);
    IndexRow any_size = index_row_of_run(page->run, NULL);
    any_size.cells[INDEX_WORKERS] = NUMBER(MISSING);
    add_note(page, page->node->children,
             (Message){"site.study", {{"setup", UNIT_TEXT, TEXT(setup_title(page, &any_size))}}});
}

xmlDoc *site_program(RunIndex rows, Runs study, ScalingKind kind)
{
    const ReportOptions options = {.title = program_name(LAST(rows))};
    SiteDoc doc = site_doc_begin("../", &options);
    site_doc_detail(&doc, (Message){"site.head", {{"runs", UNIT_COUNT, NUMBER(rows.count)}}});
    add_back_link(doc.heading, "All runs", "../index.html");
    site_doc_tab(&doc, "trends", "Trends");
    draw_verdict(&doc, LAST(rows));
    if (index_row_text(LAST(rows), INDEX_PROGRAM)) {
        draw_trends(&doc, rows);
        draw_jobs(&doc, rows);
    }
    draw_regressions(&doc, rows);
    site_doc_tab(&doc, "runs", "Runs");
    add_newest_runs(&doc, add_panel(&doc.page, "all-runs", "Runs", WIDE, NULL), rows, RUN_LIMIT,
                    "label started user job workers seconds trend parallel_efficiency "
                    "lost_core_hours tags verdict");
    draw_scaling(&doc, study, kind);
    return site_doc_end(&doc);
}
