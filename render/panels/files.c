#include "render/panels/files.h"

#include "analysis/io/io_tables.h"
#include "analysis/spread.h"
#include "analysis/time/length.h"
#include "render/blocks/grid.h"
#include "render/format.h"

enum { TOP_FILES = 5, FILE_ROWS = 20, FILE_SYSTEM_ROWS = 10, RANK_ROWS = 6 };

#define NOTABLE_SHARE 0.01

static void note_bytes_without_posix(Page *page, Node *panel)
{
    double bytes = io_bytes_without_posix(page->run);
    if (bytes > 0)
        add_note(page, panel,
                 (Message){.key = "io.without-posix",
                           .arguments = {{"bytes", UNIT_BYTES, NUMBER(bytes)}}});
}

static void add_totals(Page *page, const Source *source)
{
    static const struct {
        MetricKey key;
        bool is_sum;
    } figures[] = {
        {METRIC_IO_PERCENT, true},           {METRIC_IO_MEAN_SECONDS, true},
        {METRIC_IO_SLOWEST_SECONDS, true},   {METRIC_IO_METADATA_PERCENT, false},
        {METRIC_IO_BYTES_READ, true},        {METRIC_IO_BYTES_WRITTEN, true},
        {METRIC_IO_BYTES_PER_SECOND, false}, {METRIC_IO_FILES, true},
    };
    Node *panel = add_panel(page, "io-totals", "I/O Totals", HALF, source);
    if (!table_of(page->run, &io_interfaces_table, 0)->rows.count) {
        add_note(page, panel, (Message){"io.nothing-logged"});
        return;
    }
    Node *facts = add_facts(panel);
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        Metric metric = metric_of(page->run, figures[i].key);
        double value = io_shown_total(page->run, figures[i].key);
        if (figures[i].is_sum && known(value) && io_is_partial(page->run))
            add_lower_bound(page, facts, metric.column, value);
        else
            add_metric(page, facts, figures[i].key);
    }
    note_bytes_without_posix(page, panel);
    if (!table_of(page->run, &io_files_table, 0)->rows.count)
        add_missing(page, panel, (Message){"io.only-totals"});
}

static void add_rank_table(Page *page, Node *panel, const Table *ranks)
{
    static const Column columns[] = {
        {"rank", "Rank", UNIT_TEXT},
        {"seconds", "In I/O", UNIT_SECONDS,
         "The rank's time in I/O. For a file that all ranks open, the log has only the slowest "
         "rank's time, so the rest is divided evenly among the others."},
        {NULL},
    };
    Grid grid = grid_new(page, columns);
    grid.colour = "IO";
    size_t *order = table_ranking(page->pool, ranks, "seconds");
    Spread rest = {0};
    double others = 0;
    for (size_t i = 0; i < ranks->rows.count; i++) {
        double rank = table_number(ranks, order[i], "rank");
        double seconds = table_number(ranks, order[i], "seconds");
        if (known(rank) && grid.rows.count < RANK_ROWS) {
            grid_add(&grid, 0,
                     VALUES(TEXT(format_bare(page->pool, UNIT_RANK, rank)), NUMBER(seconds)));
            continue;
        }
        others += table_number(ranks, order[i], "ranks");
        spread_add(&rest, seconds * table_number(ranks, order[i], "ranks"), rank);
    }
    Message name = {"io.other-ranks", {{"ranks", UNIT_COUNT, NUMBER(others)}}};
    if (others > 0)
        grid_add(&grid, 0, VALUES(TEXT(words_text(page->words, &name)), NUMBER(rest.sum / others)))
            ->is_rest = true;
    grid_draw(&grid, panel, "io_ranks", "rank seconds*");
}

/* The times of most ranks may be only estimates, so they get a short table and no chart. */
static void add_ranks(Page *page)
{
    const Table *ranks = table_of(page->run, &io_ranks_table, 0);
    if (!(table_sum(ranks, "ranks") > 1))
        return;
    Node *panel = add_panel(page, "io-ranks", "Slowest Ranks in I/O", WIDE, ranks->source);
    add_rank_table(page, panel, ranks);
}

static const char *range_name(Page *page, const Table *sizes, size_t row)
{
    double below = table_number(sizes, row, "least_bytes") - 1;
    Message name = {"io.size-range",
                    {{"least", UNIT_BYTES, NUMBER(below > 0 ? below : MISSING)},
                     {"most", UNIT_BYTES, NUMBER(table_number(sizes, row, "most_bytes"))}}};
    return words_text(page->words, &name);
}

static void add_sizes_of(Page *page, Node *views, const Table *sizes, const char *interface)
{
    static const Column columns[] = {
        {"size", "Size", UNIT_TEXT},
        {"requests", "Requests", UNIT_COUNT, NULL, FOLD_SUM},
        {"reads", "Reads", UNIT_COUNT, NULL, FOLD_SUM},
        {"writes", "Writes", UNIT_COUNT, NULL, FOLD_SUM},
        {NULL},
    };
    Grid grid = grid_new(page, columns);
    grid.colour = "IO";
    for (size_t row = 0; row < sizes->rows.count; row++) {
        double reads = table_number(sizes, row, "reads"),
               writes = table_number(sizes, row, "writes");
        if (same(table_text(sizes, row, "interface"), interface))
            grid_add(&grid, 0,
                     VALUES(TEXT(range_name(page, sizes, row)), NUMBER(reads + writes),
                            NUMBER(reads), NUMBER(writes)));
    }
    grid_draw(&grid, add_view(views, interface), "io_request_sizes", "size requests* reads writes");
}

static void add_request_sizes(Page *page)
{
    const Table *sizes = table_of(page->run, &io_request_sizes_table, 0);
    if (!sizes->rows.count)
        return;
    Node *panel = add_panel(page, "io-request-sizes", "Requests by Size", HALF, sizes->source);
    Node *views = add_views(panel, NULL);
    for (size_t row = 0; row < sizes->rows.count; row++) {
        const char *interface = table_text(sizes, row, "interface");
        if (!row || !same(interface, table_text(sizes, row - 1, "interface")))
            add_sizes_of(page, views, sizes, interface);
    }
}

typedef struct {
    const TableSpec *spec;
    const char *id, *title, *layout;
    size_t rows;

} TablePanel;

static void add_table_panel(Page *page, TablePanel panel)
{
    const Table *table = table_of(page->run, panel.spec, 0);
    if (!table->rows.count)
        return;
    Grid grid = grid_of(page, table, panel.rows);
    grid.colour = "IO";
    grid.full_bar = run_duration(page->run);
    grid_draw(&grid, add_panel(page, panel.id, panel.title, WIDE, table->source), panel.spec->name,
              panel.layout);
}

void add_file_panels(Page *page)
{
    const Source *source = table_of(page->run, &io_files_table, 0)->source;
    if (!source)
        return;
    add_totals(page, source);
    add_request_sizes(page);
    add_table_panel(
        page,
        (TablePanel){.spec = &io_files_table,
                     .id = "io-files",
                     .title = "Files",
                     .layout = "path slowest_seconds* slowest_rank interfaces ranks read_bytes "
                               "written_bytes reads writes metadata_seconds "
                               "bytes_per_second stripes",
                     .rows = FILE_ROWS});
    add_ranks(page);
    add_table_panel(page,
                    (TablePanel){.spec = &io_file_systems_table,

                                 .id = "io-file-systems",
                                 .title = "File Systems",
                                 .layout = "mount type seconds* files read_bytes written_bytes "
                                           "metadata_seconds bytes_per_second",
                                 .rows = FILE_SYSTEM_ROWS});
    add_table_panel(
        page, (TablePanel){.spec = &io_interfaces_table,
                           .id = "io-interfaces",
                           .title = "Interfaces",
                           .layout = "interface files read_bytes reads written_bytes writes "
                                     "opens read_seconds write_seconds metadata_seconds "
                                     "collective_percent sequential_percent misaligned_percent",
                           .rows = SIZE_MAX});
}

void add_top_files(Page *page)
{
    double share = metric_value(page->run, METRIC_IO_SLOWEST_SECONDS) / run_duration(page->run);
    if (share >= NOTABLE_SHARE || page->run->sources.count == 1)
        add_table_panel(
            page, (TablePanel){.spec = &io_files_table,
                               .id = "top-files",
                               .title = "Slowest files",
                               .layout = "path slowest_seconds* ranks read_bytes written_bytes "
                                         "bytes_per_second",
                               .rows = TOP_FILES});
}
