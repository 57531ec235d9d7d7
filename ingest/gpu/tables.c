#include "ingest/gpu/tables.h"

#include "base/path.h"
#include "ingest/gpu/aligned.h"
#include "ingest/gpu/columns.h"
#include "ingest/gpu/combine.h"
#include "ingest/gpu/executions.h"
#include "ingest/recognise.h"
#include "store/write/samples/symbol.h"

#define TABLE_WORDS "kern|kernel|kernels|api|cuda_api|mem|memory|mem_time|mem_size|nvtx"

typedef struct {
    const char *stem;   /* the rest of the name, which tells one profile from another */
    const char *report; /* "" if the name does not end in one */
} FileName;

/* Splits a name before the first word at which the remainder matches `endings`. */
static FileName split_at(Pool *pool, const char *name, const char *endings)
{
    for (const char *at = name; *at; at++)
        if ((at == name || strchr("_.-", at[-1])) && matches_any(at, endings))
            return (FileName){span_copy(pool, span_between(name, at == name ? at : at - 1)), at};
    return (FileName){name, ""};
}

/*
 * If told to write "job_kern.csv", nsys appends the report's name to that whole name. The stem is
 * still "job".
 */
static FileName split_name(const GpuDialect *dialect, Pool *pool, const char *path)
{
    FileName name = split_at(pool, label_of(pool, path), dialect->reports);
    if (span_ends(span_of(name.stem), ".csv"))
        name.stem = split_at(pool, label_of(pool, name.stem), TABLE_WORDS).stem;
    return name;
}

static bool may_share_profile(const GpuDialect *dialect, Pool *pool, const Input *a, const Input *b)
{
    FileName one = split_name(dialect, pool, a->path), other = split_name(dialect, pool, b->path);
    if (!*one.report || !*other.report)
        return !same(a->variety, b->variety) && !same(a->variety, GPU_ALL_TABLES) &&
               !same(b->variety, GPU_ALL_TABLES);
    return same(one.stem, other.stem) && !same(one.report, other.report) &&
           same(path_folder(pool, a->path), path_folder(pool, b->path));
}

static void name_bundle(const GpuDialect *dialect, Pool *pool, Bundle *bundle)
{
    const char *stem = split_name(dialect, pool, bundle->path).stem;
    bundle->label = *stem ? label_of(pool, stem)
                          : path_base(path_resolve(pool, path_folder(pool, bundle->path)));
}

const char *gpu_job_name(const GpuDialect *dialect, Pool *pool, const Input *file)
{
    FileName name = split_name(dialect, pool, file->path);
    if (!*name.report)
        name = split_at(pool, name.stem, TABLE_WORDS);
    return name.stem;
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

Span gpu_find_table(Span text, const char *wanted)
{
    if (csv_has(text, wanted))
        return text;
    const char *end = span_end(text);
    for (Span line; span_split(&text, '\n', &line);)
        if ((span_find(line, "Total") || span_find(line, "DURATION")) && csv_has(line, wanted))
            return span_between(line.at, end);
    return (Span){0};
}

/* Sums over the rows of a table. */
typedef struct {
    double calls, seconds;
    double top_seconds, top_percent; /* those of the row with the most time */
    bool has_decimals;               /* some percentage has decimals */
} Sums;

static void add_to_sums(Sums *sums, const GpuActivity *activity, double percent)
{
    sums->calls += activity->calls;
    sums->seconds += activity->seconds;
    sums->has_decimals |= percent != floor(percent);
    if (activity->seconds > sums->top_seconds) {
        sums->top_seconds = activity->seconds;
        sums->top_percent = percent;
    }
}

/*
 * Returns the fraction of the table's total time that its rows cover. The total is derived from the
 * percentage of the longest row, because summing all percentages would accumulate their rounding.
 */
static double listed_fraction(const Sums *sums)
{
    const double nearly_all = 0.995, rounding = sums->has_decimals ? 0.05 : 1;
    double percent = 100 * ratio(sums->top_seconds, sums->seconds);
    bool is_cut = sums->top_percent > 0 && sums->top_percent + rounding < nearly_all * percent;
    return is_cut ? sums->top_percent / percent : 1;
}

typedef struct {
    const GpuDialect *dialect;
    Reading *reading;
    GpuTables tables;

    /* The state of the current file. */
    Csv csv;
    const char *report;
    size_t process;

    /*
     * The state of the current table, which is LAST(tables). `is_known` is false while the current
     * table is not understood.
     */
    bool is_known;
    GpuColumns columns;
    Sums sums;
    Interner ranks;
} Scan;

static void end_table(Scan *scan)
{
    if (scan->is_known)
        LAST(scan->tables).listed = listed_fraction(&scan->sums);
    scan->is_known = false;
}

static const char *joined_cells(Pool *pool, Strings cells)
{
    Text text = text_new(pool);
    EACH (cell, cells)
        if (**cell)
            text_join(&text, "\t", *cell);
    return text.data;
}

static const char *heading_of(const Scan *scan)
{
    return joined_cells(scan->reading->pool, scan->csv.headings);
}

static void begin_table(Scan *scan)
{
    Csv *csv = &scan->csv;
    scan->is_known = true;
    scan->columns = gpu_find_columns(csv);
    scan->sums = (Sums){0};
    scan->ranks = (Interner){scan->reading->pool};
    bool is_derived =
        csv_column(csv, "category|domain|grid xyz|total gpu ops|process id") != NOT_FOUND;
    PUSH(scan->reading->pool, scan->tables,
         (GpuTable){.file = csv->name,
                    .heading = heading_of(scan),
                    .line = csv->line,
                    .process = scan->process,
                    .is_derived = is_derived,
                    .listed = 1});
}

/* If a table's percentages do not yet add up, a repeat of its heading continues the same table. */
static void take_heading(Scan *scan)
{
    bool is_wanted = csv_take_heading(&scan->csv, scan->dialect->wanted);
    if (is_wanted && scan->is_known && listed_fraction(&scan->sums) < 1 &&
        same(heading_of(scan), LAST(scan->tables).heading))
        return;
    end_table(scan);
    if (is_wanted)
        begin_table(scan);
}

static void read_activity(Scan *scan)
{
    Csv *csv = &scan->csv;
    Pool *pool = scan->reading->pool;
    Span name = csv->row.cells.items[scan->columns.name];
    GpuActivity activity = gpu_read_figures(csv, &scan->columns);
    if (matches_any(name.at, "total|totals|grand total|sum") && activity.calls == scan->sums.calls)
        return; /* a total that a spreadsheet added */
    if (!name.length)
        csv_fail(csv, scan->columns.name, "this row has no name. Export the table again.");
    add_to_sums(&scan->sums, &activity, csv_number(csv, scan->columns.percent));
    activity.kind = scan->dialect->classify(csv, scan->report, &name);
    if (activity.kind == GPU_NOTHING)
        return;
    const char *rank = csv_text(csv, csv_column(csv, "process id"));
    if (rank && intern_is_new(&scan->ranks, span_of(rank)))
        LAST(scan->tables).ranks++;
    activity.name = span_copy(pool, name);
    if (activity.kind == GPU_KERNEL && span_starts(name, "_Z"))
        activity.name = readable_name(pool, activity.name);
    PUSH(pool, LAST(scan->tables).rows, activity);
}

static size_t count_figures(const CsvRow *row)
{
    size_t count = 0;
    EACH (cell, row->cells)
        count += cell->at[0] >= '0' && cell->at[0] <= '9';
    return count;
}

/* A table with bars at both ends has an empty heading after the last real one. */
static size_t filled_headings(const Csv *csv)
{
    return csv->headings.count - !LAST(csv->headings)[0];
}

/*
 * Captured terminal output has messages between its tables. They are recognised by having no
 * figures or no separator.
 */
static void read_row(Scan *scan)
{
    enum { NARROWEST_TABLE = 3 };
    Csv *csv = &scan->csv;
    size_t cells = csv->row.cells.count;
    bool is_last = !stream_line_is_whole(csv->stream);
    if (!count_figures(&csv->row)) {
        if (cells < NARROWEST_TABLE)
            return;
        take_heading(scan);
    } else if (!scan->is_known || (cells == 1 && !is_last)) {
        return;
    } else if (cells < filled_headings(csv) && is_last) {
        writer_incomplete(
            scan->reading->writer, INCOMPLETE_TRUNCATED,
            "%s:%zu: the file breaks off in this row, so the totals are too low. Export "
            "it again.",
            csv->name, csv->line);
        writer_flag(scan->reading->writer, MEASURE_GPU_IS_PARTIAL);
    } else if (cells > csv->headings.count || cells <= scan->columns.name) {
        csv_fail(csv, NOT_FOUND,
                 "this row has %zu cells, and the heading %zu. Export the table again.", cells,
                 csv->headings.count);
    } else {
        read_activity(scan);
    }
}

static void read_separated(Scan *scan, Stream *stream, const char *name)
{
    Reading *reading = scan->reading;
    if (csv_open(&scan->csv, reading->pool, stream, name, scan->dialect->wanted, reading->error))
        begin_table(scan);
    scan->csv.is_ragged = scan->csv.keeps_headings = true;
    while (csv_next(&scan->csv))
        read_row(scan);
}

static void read_aligned(Scan *scan, Stream *stream, const char *name)
{
    Reading *reading = scan->reading;
    csv_begin(&scan->csv, reading->pool, stream, name, reading->error);
    for (Aligned aligned = {text_new(reading->pool)}; aligned_next(&aligned, &scan->csv);)
        read_row(scan);
}

/* Skips the job's own output, and returns whether the first table is CSV rather than aligned. */
static bool skip_to_table(const Scan *scan, Stream *stream)
{
    Span head, table;
    do {
        head = stream_head(stream);
        table = gpu_find_table(head, scan->dialect->wanted);
    } while (!table.length && !span_find(head, "--  --") && stream_slide_head(stream));
    if (!table.length)
        return false;
    size_t lines = 0;
    for (const char *at = head.at; at < table.at; at++)
        lines += *at == '\n';
    for (Span line; lines > 0; lines--)
        stream_line(stream, &line);
    return true;
}

static bool read_file(Scan *scan, Input *file)
{
    Reading *reading = scan->reading;
    Stream *stream = reading_open(reading, file);
    if (!stream)
        return false;
    bool is_separated = skip_to_table(scan, stream);
    if (scan->dialect->infer_report)
        scan->report =
            scan->dialect->infer_report(stream_head(stream), file, scan->report, reading->error);
    if (scan->report && is_separated)
        read_separated(scan, stream, file->name);
    else if (scan->report)
        read_aligned(scan, stream, file->name);
    end_table(scan);
    return reading_close(reading, stream) && !scan->csv.failed;
}

/* Under --one-run the executions in a file are added up, as the ranks of a job. */
static void write_as_one(Reading *reading, GpuTables tables)
{
    Interner processes = {reading->pool};
    EACH (table, tables) {
        const size_t key[] = {table->process, table->execution};
        table->process = intern(&processes, KEY(key));
    }
    gpu_combine(reading->writer, tables, processes.keys.count);
}

static void write_apart(Reading *reading, GpuTables tables, size_t executions)
{
    GpuTables *parts = NEW_ARRAY(reading->pool, GpuTables, executions);
    EACH (table, tables)
        PUSH(reading->pool, parts[table->execution], *table);
    for (size_t i = 0; i < executions; i++) {
        Writer *writer = i ? reading_add_source(reading) : reading->writer;
        writer->tool = reading->writer->tool;
        gpu_combine(writer, parts[i], 1);
    }
}

/*
 * Under --one-run, each profile counts as one process. Returns a key for the file's profile. If
 * file names do not identify profiles, the nth file of each variety belongs to the nth profile.
 */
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
    size_t executions = gpu_number_executions(pool, scan.tables);
    if (adds_up)
        write_as_one(reading, scan.tables);
    else
        write_apart(reading, scan.tables, executions);
    return true;
}
