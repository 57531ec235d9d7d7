#include "ingest/gpu/combine.h"

/* Activities by kind and name. */
typedef struct {
    Interner keys;
    GpuActivities list;
} Index;

/* Returns the activity of that kind and name. If there is none, adds this one and returns NULL. */
static GpuActivity *find_or_add(Index *index, const GpuActivity *activity)
{
    Pool *pool = index->keys.pool;
    char *key = pool_printf(pool, "%d %s", (int)activity->kind, activity->name);
    size_t number = intern(&index->keys, span_of(key));
    pool_release(key);
    if (number < index->list.count)
        return &index->list.items[number];
    PUSH(pool, index->list, *activity);
    return NULL;
}

/*
 * Adds further instances of an activity. Medians and deviations cannot be combined, so they become
 * missing.
 */
static void add(Index *index, const GpuActivity *more)
{
    GpuActivity *sum = find_or_add(index, more);
    if (!sum)
        return;
    sum->calls += more->calls;
    sum->seconds += more->seconds;
    sum->device_seconds += more->device_seconds;
    sum->bytes += more->bytes;
    sum->min_seconds = fmin(sum->min_seconds, more->min_seconds);
    sum->max_seconds = fmax(sum->max_seconds, more->max_seconds);
    sum->median_seconds = sum->deviation_seconds = sum->median_bytes = MISSING;
}

/* Fills in missing figures from another table that describes the same instances. */
static void complete(Index *index, const GpuActivity *other)
{
    GpuActivity *it = find_or_add(index, other);
    if (!it)
        return;
    it->calls = known_or(it->calls, other->calls);
    it->seconds = known_or(it->seconds, other->seconds);
    it->median_seconds = known_or(it->median_seconds, other->median_seconds);
    it->min_seconds = known_or(it->min_seconds, other->min_seconds);
    it->max_seconds = known_or(it->max_seconds, other->max_seconds);
    it->deviation_seconds = known_or(it->deviation_seconds, other->deviation_seconds);
    it->device_seconds = known_or(it->device_seconds, other->device_seconds);
    it->bytes = known_or(it->bytes, other->bytes);
    it->median_bytes = known_or(it->median_bytes, other->median_bytes);
}

typedef struct {
    Writer *writer;
    Index process;
    const GpuTable *kernels; /* options rename kernels, so only one table may give them */
    double listed[GPU_KINDS];
} Combination;

static void note_cut(Combination *all, const GpuTable *table)
{
    if (table->listed == 1)
        return;
    writer_incomplete(
        all->writer, INCOMPLETE_TRUNCATED,
        "%s:%zu: the rows of this table add up to %.1f %% of its time, so the totals are "
        "too low. Export it again, and keep all of it.",
        table->file, table->line, 100 * table->listed);
    writer_flag(all->writer, MEASURE_GPU_IS_PARTIAL);
    GpuKind kind = table->rows.items[0].kind;
    if (!table->is_derived)
        all->listed[kind] = fmin(all->listed[kind], table->listed);
}

/*
 * In its column format, nsys truncates names to 100 characters, which is often too short to tell
 * C++ templates apart. Rows that then look alike are still different kernels, so all but the first
 * get a number.
 */
static bool number_duplicates(Pool *pool, const GpuTable *table)
{
    Interner names = {pool};
    size_t *counts = NEW_ARRAY(pool, size_t, table->rows.count + 1);
    bool has_duplicates = false;
    EACH (row, table->rows) {
        if (!span_ends(span_of(row->name), "\u2026"))
            continue;
        size_t count = ++counts[intern(&names, span_of(row->name))];
        if (count > 1)
            row->name = pool_printf(pool, "%s #%zu", row->name, count);
        has_duplicates |= count > 1;
    }
    return has_duplicates;
}

static void take_table(Combination *all, const GpuTable *table)
{
    if (!table->is_derived && number_duplicates(all->writer->pool, table))
        writer_warn(all->writer, "cut-names",
                    "%s:%zu: long names are cut in this table, and those that then look alike are "
                    "numbered in its order. `nsys stats --format csv` keeps them whole.",
                    table->file, table->line);
    Index rows = {{all->writer->pool}};
    EACH (row, table->rows) {
        if (row->kind == GPU_KERNEL && !all->kernels)
            all->kernels = table;
        if (row->kind != GPU_KERNEL || all->kernels == table)
            add(&rows, row);
    }
    EACH (row, rows.list)
        complete(&all->process, row);
    if (rows.list.count)
        note_cut(all, table);
}

/*
 * By default nsys times a CUDA graph as a whole, and lists none of its kernels. If they were
 * listed, there would be at least one kernel for each launch of a graph, in addition to the kernels
 * that were launched singly.
 */
static void note_hidden_graphs(Writer *writer, GpuActivities activities, const char *file)
{
    double graphs = 0, kernels = 0, singles = 0;
    EACH (it, activities) {
        if (it->kind == GPU_KERNEL)
            kernels += it->calls;
        else if (it->kind == GPU_CALL && matches_any(it->name, "cu*GraphLaunch*"))
            graphs += it->calls;
        else if (it->kind == GPU_CALL && matches_any(it->name, "cu*Launch*Kernel*"))
            singles += it->calls;
    }
    if (!graphs || kernels - singles >= graphs)
        return;
    writer_warn(
        writer, "graph-kernels",
        "%s: the kernels inside its %.0f launches of CUDA graphs are not listed, so the time "
        "in kernels is too low. Profile with `nsys profile --cuda-graph-trace=node`.",
        file, graphs);
    writer_flag(writer, MEASURE_GPU_LACKS_GRAPH_KERNELS);
}

void gpu_combine(Writer *writer, GpuTables tables, size_t processes)
{
    Combination all = {writer, .listed = {1, 1, 1, 1}};
    Index sums = {{writer->pool}};
    size_t with_kernels = 0;
    for (size_t process = 0; process < processes; process++) {
        all.process = (Index){{writer->pool}};
        all.kernels = NULL;
        for (int derived = 0; derived <= 1; derived++)
            EACH (table, tables)
                if (table->process == process && table->is_derived == derived)
                    take_table(&all, table);
        EACH (activity, all.process.list)
            add(&sums, activity);
        with_kernels += !all.kernels ? 0 : all.kernels->ranks ? all.kernels->ranks : 1;
    }
    note_hidden_graphs(writer, sums.list, tables.items[0].file);
    gpu_write(writer, sums.list, all.listed);
    writer_measure(writer, MEASURE_GPU_PROCESSES,
                   with_kernels > 1 ? (double)with_kernels : MISSING);
}
