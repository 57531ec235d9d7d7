#include "ingest/gpu/tables.h"

#include "base/path.h"
#include "ingest/gpu/combine.h"
#include "ingest/recognise.h"
#include "ingest/samples/symbol.h"

typedef struct {
    const char *stem;   /* the rest of the name, which tells one profile from another */
    const char *report; /* "" if the name does not end in one */
} FileName;

static FileName split_name(const GpuDialect *dialect, Pool *pool, const char *path)
{
    const char *name = label_of(pool, path);
    for (const char *at = name; *at; at++)
        if ((at == name || strchr("_.-", at[-1])) && matches_any(at, dialect->reports))
            return (FileName){span_copy(pool, span_between(name, at == name ? at : at - 1)), at};
    return (FileName){name, ""};
}

static bool may_share_profile(const GpuDialect *dialect, Pool *pool, const Input *a, const Input *b)
{
    FileName one = split_name(dialect, pool, a->path), other = split_name(dialect, pool, b->path);
    if (!*one.report || !*other.report)
        return !same(a->variety, b->variety);
    return same(one.stem, other.stem) && !same(one.report, other.report) &&
           same(path_folder(pool, a->path), path_folder(pool, b->path));
}

static void name_bundle(const GpuDialect *dialect, Pool *pool, Bundle *bundle)
{
    const char *stem = split_name(dialect, pool, bundle->path).stem;
    bundle->label = *stem ? label_of(pool, stem)
                          : path_base(path_resolve(pool, path_folder(pool, bundle->path)));
}

bool gpu_joins(const GpuDialect *dialect, Pool *pool, Bundle *bundle, const Input *file,
               const IngestOptions *options)
{
    Pool *scratch = pool_new();
    bool joins = true;
    if (options->grouping != GROUP_ONE_RUN)
        EACH (other, bundle->files)
            joins = joins && may_share_profile(dialect, scratch, other, file);
    pool_free(scratch);
    if (joins)
        name_bundle(dialect, pool, bundle);
    return joins;
}

/* A column of figures, and what turns them into seconds or bytes. */
typedef struct {
    size_t column;
    double scale;
} Figure;

typedef struct {
    const GpuDialect *dialect;
    Reading *reading;
    GpuTables tables;

    /* Of the current file. */
    Csv csv;
    const char *report;
    size_t process;

    /* Of the current table, which is the last; if it is not understood, `is_known` is false. */
    bool is_known, is_sizes;
    size_t name, calls, percent;
    Figure total, device_total, median, min, max, deviation;
    double percent_sum;
    size_t rows;
} Scan;

static double scale_of(Scan *scan, size_t column)
{
    static const struct {
        const char *patterns;
        double scale;
    } units[] = {
        {"*(ns)|*(nsec)", 1e-9}, {"*(us)|*(usec)|*(\xC2\xB5s)|*(\xCE\xBCs)", 1e-6},
        {"*(ms)|*(msec)", 1e-3}, {"*(s)|*(sec)|*(B)", 1},
        {"*(KB)", 1e3},          {"*(MB)", 1e6},
        {"*(GB)", 1e9},          {"*(KiB)", 0x1p10},
        {"*(MiB)", 0x1p20},      {"*(GiB)", 0x1p30},
    };
    const char *heading = scan->csv.headings.items[column];
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (matches_any(heading, units[i].patterns))
            return units[i].scale;
    if (strchr(heading, '('))
        csv_fail(&scan->csv, column,
                 "this unit is not known. Export the table in the default one.");
    return scan->is_sizes ? 0x1p10 : 1e-9; /* as in the releases that name no units */
}

static Figure find_figure(Scan *scan, const char *patterns)
{
    for (size_t column = 0; column < scan->csv.headings.count; column++)
        if (matches_any(scan->csv.headings.items[column], patterns))
            return (Figure){column, scale_of(scan, column)};
    return (Figure){NOT_FOUND, 1};
}

static double read_amount(Scan *scan, size_t column)
{
    double number = csv_number(&scan->csv, column);
    if (number < 0)
        csv_fail(&scan->csv, column, "this figure is negative. Export the table again.");
    return number;
}

static double read_figure(Scan *scan, Figure figure)
{
    double number = read_amount(scan, figure.column);
    return figure.scale < 1 ? number / round(1 / figure.scale) : number * figure.scale;
}

static void end_table(Scan *scan)
{
    if (!scan->is_known)
        return;
    double rounding = 0.05 * (double)scan->rows + 0.01; /* a share may have only one decimal */
    bool is_cut = scan->percent_sum > 0 && scan->percent_sum < 100 - rounding;
    LAST(scan->tables).listed = is_cut ? scan->percent_sum / 100 : 1;
    scan->is_known = false;
}

static void begin_table(Scan *scan)
{
    Csv *csv = &scan->csv;
    scan->is_known = true;
    scan->is_sizes = false;
    scan->name = csv_column(csv, "name|operation|range");
    scan->calls = csv_column(csv, "calls|instances|num calls|count|operations|range instances");
    scan->percent = csv_column(csv, "time %|percentage");
    scan->total = find_figure(scan, "Total?Time*|Total?Range?Time*|Total*Duration*|Time (?s)");
    scan->device_total = find_figure(scan, "Total?Proj?Time*");
    scan->is_sizes = scan->total.column == NOT_FOUND;
    if (scan->is_sizes)
        scan->total = find_figure(scan, "Total*");
    scan->median = find_figure(scan, "Med*");
    scan->min = find_figure(scan, "Min*");
    scan->max = find_figure(scan, "Max*");
    scan->deviation = find_figure(scan, "Std*Dev*");
    scan->percent_sum = 0;
    scan->rows = 0;
    bool is_derived = csv_column(csv, "category|grid xyz|total gpu ops") != NOT_FOUND;
    PUSH(scan->reading->pool, scan->tables,
         (GpuTable){csv->name, csv->line, scan->process, is_derived, 1});
}

static void read_figures(Scan *scan, GpuActivity *it)
{
    double total = read_figure(scan, scan->total), median = read_figure(scan, scan->median);
    it->calls = read_amount(scan, scan->calls);
    if (!known(it->calls + total))
        csv_fail(&scan->csv, known(total) ? scan->calls : scan->total.column,
                 "this cell is empty. Export the table again, or remove the row.");
    if (scan->is_sizes) { /* a size of 0 is only too small for the decimals */
        it->bytes = total > 0 ? total : MISSING;
        it->median_bytes = median > 0 ? median : MISSING;
        return;
    }
    it->seconds = total;
    it->median_seconds = median;
    it->min_seconds = read_figure(scan, scan->min);
    it->max_seconds = read_figure(scan, scan->max);
    it->deviation_seconds = read_figure(scan, scan->deviation);
    it->device_seconds = read_figure(scan, scan->device_total);
}

static void read_activity(Scan *scan)
{
    Csv *csv = &scan->csv;
    Pool *pool = scan->reading->pool;
    scan->percent_sum += csv_number(csv, scan->percent);
    scan->rows++;
    Span name = csv->row.cells.items[scan->name];
    GpuKind kind = scan->dialect->classify(csv, scan->report, &name);
    if (kind == GPU_NOTHING)
        return;
    GpuActivity activity = gpu_activity(kind, span_copy(pool, name));
    if (kind == GPU_KERNEL && span_starts(name, "_Z"))
        activity.name = readable_name(pool, activity.name);
    read_figures(scan, &activity);
    PUSH(pool, LAST(scan->tables).rows, activity);
}

static size_t count_figures(const CsvRow *row)
{
    size_t count = 0;
    EACH (cell, row->cells)
        count += cell->at[0] >= '0' && cell->at[0] <= '9';
    return count;
}

/* Between its tables a terminal's capture has remarks, which hold no figures. */
static void read_row(Scan *scan)
{
    enum { NARROWEST_TABLE = 3 };
    Csv *csv = &scan->csv;
    size_t cells = csv->row.cells.count;
    bool is_last = !stream_line_is_whole(csv->stream);
    if (!count_figures(&csv->row)) {
        if (cells < NARROWEST_TABLE)
            return;
        end_table(scan);
        if (csv_take_heading(csv, scan->dialect->wanted))
            begin_table(scan);
    } else if (!scan->is_known) {
        return;
    } else if (cells < csv->headings.count && is_last) {
        writer_warn(scan->reading->writer, "truncated",
                    "%s:%zu: the file breaks off in this row, so the totals are too low. Export "
                    "it again.",
                    csv->name, csv->line);
        writer_measure(scan->reading->writer, "gpu_is_partial", 1);
    } else if (cells > csv->headings.count || cells <= scan->name) {
        csv_fail(csv, NOT_FOUND,
                 "this row has %zu cells, and the heading %zu. Export the table again.", cells,
                 csv->headings.count);
    } else {
        read_activity(scan);
    }
}

static bool read_file(Scan *scan, Input *file)
{
    Reading *reading = scan->reading;
    Stream *stream = reading_open(reading, file);
    if (!stream)
        return false;
    if (csv_open(&scan->csv, reading->pool, stream, file->name, scan->dialect->wanted,
                 reading->error))
        begin_table(scan);
    scan->csv.is_ragged = true;
    while (csv_next(&scan->csv))
        read_row(scan);
    end_table(scan);
    return reading_close(reading, stream) && !scan->csv.failed;
}

/* Under --one-run each profile is a process; where names do not tell, each repeat of a table. */
static const char *profile_of(Pool *pool, const Bundle *bundle, const Input *file, FileName name)
{
    if (*name.report)
        return path_join(pool, path_folder(pool, file->path), name.stem);
    size_t repeats = 0;
    for (const Input *other = bundle->files.items; other < file; other++)
        repeats += same(other->variety, file->variety);
    return pool_printf(pool, "%zu", repeats);
}

bool gpu_read(const GpuDialect *dialect, Reading *reading)
{
    Pool *pool = reading->pool;
    Scan scan = {dialect, reading};
    Interner profiles = {pool};
    bool adds_up = reading->options->grouping == GROUP_ONE_RUN;
    EACH (file, reading->bundle->files) {
        FileName name = split_name(dialect, pool, file->path);
        scan.report = name.report;
        const char *profile = adds_up ? profile_of(pool, reading->bundle, file, name) : "";
        scan.process = intern(&profiles, span_of(profile));
        if (!read_file(&scan, file))
            return false;
    }
    size_t rows = 0;
    EACH (table, scan.tables)
        rows += table->rows.count;
    if (!rows)
        return fail(reading->error, "%s lists no GPU kernels, copies, calls or ranges. %s",
                    reading->bundle->files.items[0].name, dialect->remedy);
    reading->writer->tool = dialect->tool;
    gpu_combine(reading->writer, scan.tables, profiles.keys.count);
    return true;
}
