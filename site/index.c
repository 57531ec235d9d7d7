/* The front page: every run, where the core-hours were lost, and totals by program and user. */
#include "site/parts.h"

enum { RUN_LIMIT = 10000, WORST_LIMIT = 5 };

static const Column total_columns[] = {
    {"program", "Program", UNIT_TEXT},
    {"user", "User", UNIT_TEXT},
    {"runs", "Runs", UNIT_COUNT},
    {"newest", "Newest run", UNIT_TEXT},
    {"trend", "Its trend", UNIT_TEXT, "The newest run against earlier ones of the same setup."},
    {"parallel_efficiency", "Efficiency", UNIT_FRACTION,
     "The share of the core-hours that was not lost, over the runs where that was measured.",
     .good = 0.8, .bad = 0.6},
    {"core_hours", "Core-hours", UNIT_NUMBER},
    {"lost_core_hours", "Lost core-hours", UNIT_NUMBER},
    {NULL},
};

typedef struct {
    RunIndex runs;
    double lost;
    size_t place;
} Total;

static int by_falling_loss(const void *left, const void *right)
{
    const Total *a = left, *b = right;
    int order = COMPARE(known_or(b->lost, -1), known_or(a->lost, -1));
    return order ? order : COMPARE(a->place, b->place);
}

static const char *day_of(Pool *pool, const IndexRow *entry)
{
    const char *started = index_row_text(entry, INDEX_STARTED);
    return started ? pool_printf(pool, "%.10s", started) : NULL;
}

static void add_total(const Sheet *sheet, Grid *grid, const Total *total)
{
    const IndexRow *newest = LAST(total->runs);
    const char *user = index_row_text(newest, INDEX_USER);
    grid_add(grid, 0,
             VALUES(TEXT(program_name(newest)), TEXT(user ? user : "(unknown)"),
                    NUMBER(total->runs.count), TEXT(day_of(grid->page->pool, newest)),
                    newest->cells[INDEX_TREND], NUMBER(run_index_efficiency(total->runs)),
                    hours_value(run_index_sum(total->runs, INDEX_CORE_HOURS)),
                    hours_value(total->lost)));
    link_cell(sheet, grid, "program",
              site_program_path(grid->page->pool, index_row_text(newest, INDEX_PROGRAM), "html"));
}

static void add_totals(Sheet *sheet, Node *panel, RunIndexParts parts, const char *layout)
{
    Pool *pool = sheet->page.pool;
    LIST(Total) totals = {0};
    EACH (part, parts)
        PUSH(pool, totals, (Total){*part, run_index_sum(*part, INDEX_LOST), totals.count});
    SORT(totals, by_falling_loss);
    Grid grid = grid_new(&sheet->page, total_columns);
    EACH (total, totals)
        add_total(sheet, &grid, total);
    grid_draw(&grid, panel, node_get(panel, "id"), layout);
}

static void draw_losses(Sheet *sheet, RunIndex rows)
{
    Page *page = &sheet->page;
    RunIndex worst = run_index_most_wasteful(page->pool, rows, WORST_LIMIT);
    if (!worst.count || rows.count <= WORST_LIMIT)
        return;
    Node *panel = add_panel(page, "most-lost", "The runs that lost most", WIDE, NULL);
    add_runs(sheet, panel, worst,
             "label program started user job workers seconds parallel_efficiency lost_core_hours* "
             "verdict");
    double lost = run_index_sum(rows, INDEX_LOST);
    add_note(page, panel,
             (Phrase){"site.lost",
                      {{"lost", UNIT_NUMBER, NUMBER(lost)},
                       {"share", UNIT_FRACTION, NUMBER(1 - run_index_efficiency(rows))},
                       {"worst", UNIT_FRACTION, NUMBER(run_index_sum(worst, INDEX_LOST) / lost)}}});
}

static void draw_runs(Sheet *sheet, RunIndex rows)
{
    sheet_tab(sheet, "runs", "Runs");
    draw_losses(sheet, rows);
    Node *panel = add_panel(&sheet->page, "all-runs", "All runs", WIDE, NULL);
    if (!rows.count)
        add_note(&sheet->page, panel, (Phrase){"site.empty"});
    else
        add_newest_runs(sheet, panel, rows, RUN_LIMIT,
                        "label program started user job workers seconds parallel_efficiency "
                        "lost_core_hours verdict");
}

static void draw_totals(Sheet *sheet, RunIndex rows, RunIndexParts programs)
{
    Page *page = &sheet->page;
    sheet_tab(sheet, "programs", "Programs");
    add_totals(sheet, add_panel(page, "by-program", "Programs", WIDE, NULL), programs,
               "program runs newest trend parallel_efficiency core_hours lost_core_hours*");
    sheet_tab(sheet, "users", "Users");
    add_totals(sheet, add_panel(page, "by-user", "Users", WIDE, NULL),
               run_index_split(page->pool, rows, INDEX_USER),
               "user runs newest parallel_efficiency core_hours lost_core_hours*");
}

xmlDoc *site_index(RunIndex rows, const ReportOptions *options)
{
    ReportOptions titled = *options;
    titled.title = options->title ? options->title : "Profiled runs";
    Sheet sheet = sheet_begin("", &titled);
    RunIndexParts programs = run_index_split(sheet.page.pool, rows, INDEX_PROGRAM);
    sheet_detail(&sheet, (Phrase){"site.head",
                                  {{"runs", UNIT_COUNT, NUMBER(rows.count)},
                                   {"programs", UNIT_COUNT, NUMBER(programs.count)}}});
    sheet_detail(&sheet,
                 (Phrase){"site.core-hours",
                          {{"hours", UNIT_NUMBER, NUMBER(run_index_sum(rows, INDEX_CORE_HOURS))}}});
    draw_runs(&sheet, rows);
    if (rows.count)
        draw_totals(&sheet, rows, programs);
    return sheet_end(&sheet);
}
