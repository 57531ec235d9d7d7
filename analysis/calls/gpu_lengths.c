#include "analysis/calls/gpu_lengths.h"

#include "analysis/calls/gpu.h"

static void fill_lengths(Table *table)
{
    static const double limits[GPU_LENGTH_BUCKETS] = {1e-5, 1e-4, 1e-3, 1e-2, 1e-1, MISSING};
    const Table *kernels = table_of(table->run, &gpu_kernels_table, 0);
    double launches = table_sum(kernels, "calls"), seconds = table_sum(kernels, "seconds");
    table->source = launches > 0 && seconds > 0 ? kernels->source : NULL;
    if (!table->source)
        return;
    double by_count[GPU_LENGTH_BUCKETS] = {0}, by_time[GPU_LENGTH_BUCKETS] = {0};
    for (size_t row = 0; row < kernels->rows.count; row++) {
        size_t bucket = 0;
        while (bucket + 1 < GPU_LENGTH_BUCKETS && gpu_usual_seconds(kernels, row) >= limits[bucket])
            bucket++;
        by_count[bucket] += 100 * table_number(kernels, row, "calls") / launches;
        by_time[bucket] += 100 * table_number(kernels, row, "seconds") / seconds;
    }
    for (size_t i = 0; i < GPU_LENGTH_BUCKETS; i++)
        table_add(table, VALUES(NUMBER(limits[i]), NUMBER(by_count[i]), NUMBER(by_time[i])));
}

static const Column columns[] = {
    {.key = "below_seconds",
     .heading = "Shorter than",
     .unit = UNIT_DURATION,
     .help = "A kernel counts by its usual length. The last row has no limit."},
    {.key = "calls_percent", .heading = "Launches", .unit = UNIT_PERCENT},
    {.key = "percent", .heading = "Time", .unit = UNIT_PERCENT},
    {NULL},
};

const TableSpec gpu_kernel_lengths_table = {
    .name = "gpu_kernel_lengths",
    .help = "the share of GPU launches and time, by the length of a kernel",
    .columns = columns,
    .needs = "gpu_activity WHERE kind = 'kernel'",
    .fill = fill_lengths,
};
