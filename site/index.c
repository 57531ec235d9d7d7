/*
 * The front page: every run, where the core-hours were lost, and totals by program, user and
 * account.
 */
#include "site/losses.h"

enum { RUN_LIMIT = 10000, JOB_LIMIT = 1000, TOTAL_LIMIT = 1000 };

static const Column total_columns[] = {
    {"program", "Program", UNIT_TEXT},
    {"user", "User", UNIT_TEXT},
    {"account", "Account", UNIT_TEXT},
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

static const char *day_of(Pool *pool, const IndexRow *entry)
{
    const char *started = index_row_text(entry, INDEX_STARTED);
    return started ? pool_printf(pool, "%.10s", started) : NULL;
}

static void add_total(const SiteDoc *doc, Grid *grid, RunIndex runs)
{
    const IndexRow *newest = LAST(runs);
    const char *user = index_row_text(newest, INDEX_USER);
    const char *account = index_row_text(newest, INDEX_ACCOUNT);
    grid_add(grid, 0,
             VALUES(TEXT(program_name(newest)), TEXT(user ? user : "(unknown)"),
                    TEXT(account ? account : "(unknown)"), NUMBER(runs.count),
                    TEXT(day_of(grid->page->pool, newest)), newest->cells[INDEX_TREND],
                    NUMBER(run_index_efficiency(runs)),
                    hours_value(run_index_sum(runs, INDEX_CORE_HOURS)),
                    hours_value(run_index_sum(runs, INDEX_LOST))));
    link_program(doc, grid, newest);
}

static void add_totals(SiteDoc *doc, Node *panel, RunIndexParts parts, const char *layout)
{
    Grid grid = grid_new(&doc->page, total_columns);
    for (size_t i = 0; i < parts.count && i < TOTAL_LIMIT; i++)
        add_total(doc, &grid, parts.items[i]);
    grid_draw(&grid, panel, node_get(panel, "id"), layout);
    if (parts.count > TOTAL_LIMIT)
        add_note(&doc->page, panel,
                 (Message){"site.largest",
                           {{"shown", UNIT_COUNT, NUMBER(TOTAL_LIMIT)},
                            {"all", UNIT_COUNT, NUMBER(parts.count)}}});
}

/*
 * A centre's accounting jobs would crowd the profiled runs out of one list, so they get their own.
 */
static void draw_runs(SiteDoc *doc, RunIndex rows)
{
    Page *page = &doc->page;
    RunIndex profiled = {0}, jobs = {0};
    EACH (row, rows)
        PUSH(page->pool, *(index_row_is_profiled(*row) ? &profiled : &jobs), *row);
    if (!rows.count) {
        site_doc_tab(doc, "runs", "Runs");
        add_note(page, add_panel(page, "all-runs", "All runs", WIDE, NULL),
                 (Message){"site.empty"});
    }
    if (profiled.count) {
        site_doc_tab(doc, "runs", "Runs");
        Node *panel = add_panel(page, "all-runs", jobs.count ? "Runs with a profile" : "All runs",
                                WIDE, NULL);
        if (jobs.count)
            add_note(page, panel,
                     (Message){"site.other-jobs", {{"jobs", UNIT_COUNT, NUMBER(jobs.count)}}});
        add_newest_runs(doc, panel, profiled, RUN_LIMIT,
                        "label program started user job workers seconds trend parallel_efficiency "
                        "lost_core_hours verdict");
    }
    if (jobs.count) {
        site_doc_tab(doc, "jobs", "Jobs");
        add_newest_runs(doc, add_panel(page, "all-jobs", "Jobs without a profile", WIDE, NULL),
                        jobs, JOB_LIMIT,
                        "label program started user cores seconds parallel_efficiency "
                        "lost_core_hours verdict");
    }
}

static void draw_totals(SiteDoc *doc, RunIndex rows, RunIndexParts programs)
{
    Page *page = &doc->page;
    site_doc_tab(doc, "programs", "Programs");
    add_totals(doc, add_panel(page, "by-program", "Programs", WIDE, NULL), programs,
               "program runs newest trend parallel_efficiency core_hours lost_core_hours*");
    site_doc_tab(doc, "users", "Users");
    add_totals(doc, add_panel(page, "by-user", "Users", WIDE, NULL),
               run_index_ranked(page->pool, rows, INDEX_USER, INDEX_LOST),
               "user runs newest parallel_efficiency core_hours lost_core_hours*");
    RunIndexParts accounts = run_index_ranked(page->pool, rows, INDEX_ACCOUNT, INDEX_LOST);
    if (accounts.count < 2)
        return;
    site_doc_tab(doc, "accounts", "Accounts");
    add_totals(doc, add_panel(page, "by-account", "Accounts", WIDE, NULL), accounts,
               "account runs newest parallel_efficiency core_hours lost_core_hours*");
}

xmlDoc *site_index(RunIndex rows, const ReportOptions *options)
{
    ReportOptions titled = *options;
    const char *title = "Profiled runs";
    EACH (row, rows)
        title = index_row_is_profiled(*row) ? title : "Jobs";
    titled.title = options->title ? options->title : title;
    SiteDoc doc = site_doc_begin("", &titled);
    RunIndexParts programs = run_index_ranked(doc.page.pool, rows, INDEX_PROGRAM, INDEX_LOST);
    site_doc_detail(&doc, (Message){"site.head",
                                    {{"runs", UNIT_COUNT, NUMBER(rows.count)},
                                     {"programs", UNIT_COUNT, NUMBER(programs.count)}}});
    site_doc_detail(
        &doc, (Message){"site.core-hours",
                        {{"hours", UNIT_NUMBER, NUMBER(run_index_sum(rows, INDEX_CORE_HOURS))}}});
    draw_losses(&doc, rows);
    draw_runs(&doc, rows);
    if (rows.count)
        draw_totals(&doc, rows, programs);
    return site_doc_end(&doc);
}
