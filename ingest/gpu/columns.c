#include "ingest/gpu/columns.h"

#include "ingest/csv/units.h"

/* Returns the size of a column's unit. `plain` is the default, for releases that name no units. */
static double scale_of(Csv *csv, size_t column, double plain)
{
    Span heading = span_of(csv->headings.items[column]), unit = bracketed_unit(heading.at);
    if (!unit.at) {
        const char *blank = memrchr(heading.at, ' ', heading.length);
        unit = blank ? span_between(blank + 1, span_end(heading)) : heading;
        return known_or(cut_time_unit(&heading), known_or(unit_bytes(unit), plain));
    }
    double scale = known_or(unit_seconds(unit), unit_bytes(unit));
    if (!known(scale))
        csv_refuse_unit(csv, column, "the profiler's default unit");
    return known_or(scale, plain);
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
        csv, "Total?Time*|TotalTime*|Total*Range*Time*|Total*Duration*|Duration*|Time (?s)",
        nanosecond);
    bool are_sizes = time.column == NOT_FOUND;
    double plain = are_sizes ? kibibyte : nanosecond;
    return (GpuColumns){
        .are_sizes = are_sizes,
        .name = csv_column(csv, "name|operation|range"),
        .calls = csv_column(csv, "calls|instances|num calls|count|operations|range instances"),
        .percent = csv_column(csv, "time %|percentage|percent inc"),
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
    if (columns->are_sizes) { /* A size of 0 was only rounded down, so it is unknown. */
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
