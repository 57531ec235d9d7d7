#include "ingest/gpu/columns.h"

#include <ctype.h>

/* "ms" for "Total Time (ms)". */
static const char *last_word(Pool *pool, const char *heading)
{
    const char *end = heading + strlen(heading);
    while (end > heading && !isalpha((unsigned char)end[-1]))
        end--;
    const char *start = end;
    while (start > heading && isalpha((unsigned char)start[-1]))
        start--;
    return span_copy(pool, span_between(start, end));
}

/* `plain` is for the releases that name no units. */
static double scale_of(Csv *csv, size_t column, double plain)
{
    static const struct {
        const char *names;
        double scale;
    } units[] = {
        {"ns|nsec", 1e-9}, {"us|usec", 1e-6}, {"ms|msec", 1e-3}, {"s|sec|B", 1},  {"KB", 1e3},
        {"MB", 1e6},       {"GB", 1e9},       {"KiB", 0x1p10},   {"MiB", 0x1p20}, {"GiB", 0x1p30},
    };
    const char *heading = csv->headings.items[column];
    bool is_micro = strstr(heading, "µs") || strstr(heading, "μs"); /* the sign, and the letter */
    const char *unit = is_micro ? "us" : last_word(csv->keys.pool, heading);
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (matches_any(unit, units[i].names))
            return units[i].scale;
    if (strpbrk(heading, "(["))
        csv_fail(csv, column, "this unit is not known. Export the table in the default one.");
    return plain;
}

static GpuFigure find_figure(Csv *csv, const char *patterns, double plain)
{
    for (size_t column = 0; column < csv->headings.count; column++)
        if (matches_any(csv->headings.items[column], patterns))
            return (GpuFigure){column, scale_of(csv, column, plain)};
    return (GpuFigure){NOT_FOUND, 1};
}

GpuColumns gpu_find_columns(Csv *csv)
{
    const double nanosecond = 1e-9, kibibyte = 0x1p10;
    GpuFigure time = find_figure(
        csv, "Total?Time*|TotalTime*|Total*Range*Time*|Total*Duration*|Time (?s)", nanosecond);
    bool are_sizes = time.column == NOT_FOUND;
    double plain = are_sizes ? kibibyte : nanosecond;
    return (GpuColumns){
        .are_sizes = are_sizes,
        .name = csv_column(csv, "name|operation|range"),
        .calls = csv_column(csv, "calls|instances|num calls|count|operations|range instances"),
        .percent = csv_column(csv, "time %|percentage"),
        .total = are_sizes ? find_figure(csv, "Total*", plain) : time,
        .device_total = find_figure(csv, "Total*Proj*Time*", plain),
        .median = find_figure(csv, "Med*", plain),
        .min = find_figure(csv, "Min*", plain),
        .max = find_figure(csv, "Max*", plain),
        .deviation = find_figure(csv, "Std*Dev*", plain),
    };
}

static double read_figure(Csv *csv, GpuFigure figure)
{
    double number = csv_number(csv, figure.column);
    if (number < 0)
        csv_fail(csv, figure.column, "this figure is negative. Export the table again.");
    /* A billion is exact and a billionth is not, so dividing keeps the digits of the file. */
    return figure.scale < 1 ? number / round(1 / figure.scale) : number * figure.scale;
}

GpuActivity gpu_read_figures(Csv *csv, const GpuColumns *columns)
{
    GpuActivity it = gpu_activity(GPU_KINDS, NULL);
    double total = read_figure(csv, columns->total), median = read_figure(csv, columns->median);
    it.calls = read_figure(csv, (GpuFigure){columns->calls, 1});
    if (!known(it.calls + total))
        csv_fail(csv, known(total) ? columns->calls : columns->total.column,
                 "this cell has no figure. Export the table again, or remove the row.");
    if (columns->are_sizes) { /* a size of 0 is only too small for the decimals */
        it.bytes = total > 0 ? total : MISSING;
        it.median_bytes = median > 0 ? median : MISSING;
        return it;
    }
    it.seconds = total;
    it.median_seconds = median;
    it.min_seconds = read_figure(csv, columns->min);
    it.max_seconds = read_figure(csv, columns->max);
    it.deviation_seconds = read_figure(csv, columns->deviation);
    it.device_seconds = read_figure(csv, columns->device_total);
    return it;
}
