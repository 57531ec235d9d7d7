#include "ingest/gpu/executions.h"

static double kernel_seconds(const GpuTable *table)
{
    double seconds = 0;
    EACH (row, table->rows)
        seconds += row->kind == GPU_KERNEL ? row->seconds : 0;
    return seconds;
}

static bool is_call_or_copy(const GpuActivity *row)
{
    return row->kind == GPU_CALL || row->kind == GPU_COPY;
}

static bool same_figure(double a, double b)
{
    return known(a) ? fabs(a - b) <= 1e-9 * a : !known(b);
}

/*
 * Whether two tables with the same heading must come from different executions. A tool may print
 * one execution's table twice. Options rename and regroup kernels, so only their sums are compared.
 * Ranges are not compared, because several reports list them under one heading.
 */
static bool contradict(Pool *pool, const GpuTable *earlier, const GpuTable *table)
{
    if (!same(earlier->heading, table->heading))
        return false;
    double before = kernel_seconds(earlier), now = kernel_seconds(table);
    if (before > 0 && now > 0 && !same_figure(before, now))
        return true;
    Interner names = {pool};
    LIST(const GpuActivity *) named = {0};
    EACH (row, earlier->rows)
        if (is_call_or_copy(row) && intern_is_new(&names, span_of(row->name)))
            PUSH(pool, named, row);
    EACH (row, table->rows) {
        size_t number = is_call_or_copy(row) ? intern_find(&names, span_of(row->name)) : NOT_FOUND;
        if (number < named.count && !(same_figure(named.items[number]->seconds, row->seconds) &&
                                      same_figure(named.items[number]->bytes, row->bytes)))
            return true;
    }
    return false;
}

static bool has_heading(const GpuTable *from, const GpuTable *end, const GpuTable *table)
{
    for (; from < end; from++)
        if (same(from->heading, table->heading) && same(from->file, table->file))
            return true;
    return false;
}

/* nsys prints ranges, then calls, then kernels and copies. */
static int usual_place(const GpuTable *table)
{
    static const int places[GPU_KINDS] = {[GPU_CALL] = 1, [GPU_KERNEL] = 2, [GPU_COPY] = 3};
    return table->rows.count ? places[table->rows.items[0].kind] : 0;
}

/*
 * `table` contradicts an earlier table, so it belongs to a new execution. Returns the first table
 * of that execution, which may be further up.
 */
static GpuTable *start_of_execution(const GpuTable *previous, GpuTable *table, const GpuTable *end)
{
    GpuTable *start = table;
    for (; start - 1 > previous; start--) {
        const GpuTable *above = start - 1;
        bool is_repeat = has_heading(previous, above, above);
        bool leads = usual_place(above) < usual_place(start) && !has_heading(start, end, above) &&
                     usual_place(above) < usual_place(above - 1);
        if (!is_repeat && !leads)
            break;
    }
    return start;
}

size_t gpu_number_executions(Pool *pool, GpuTables tables)
{
    enum { TABLES_PER_EXECUTION = 64 }; /* more than the tools have reports */
    size_t count = 1;
    const GpuTable *first = tables.items, *end = tables.items + tables.count;
    EACH (table, tables) {
        first = same(first->file, table->file) ? first : table;
        table->execution = first->execution;
        bool is_new = false;
        for (const GpuTable *earlier = first;
             !is_new && earlier < table && earlier < first + TABLES_PER_EXECUTION; earlier++)
            is_new = contradict(pool, earlier, table);
        if (!is_new)
            continue;
        GpuTable *start = start_of_execution(first, table, end);
        for (GpuTable *member = start; member <= table; member++)
            member->execution++;
        first = start;
        count = table->execution < count ? count : table->execution + 1;
    }
    return count;
}
