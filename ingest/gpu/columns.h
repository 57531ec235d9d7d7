/* The figures of a GPU summary, found by their headings and turned into seconds and bytes. */
#ifndef INGEST_GPU_COLUMNS_H
#define INGEST_GPU_COLUMNS_H

#include "ingest/csv/csv.h"
#include "store/write/gpu.h"

typedef struct {
    size_t column;
    double scale;
} GpuFigure;

typedef struct {
    bool are_sizes; /* otherwise the figures are times */
    size_t name, calls, percent;
    GpuFigure total, device_total, median, min, max, deviation;
} GpuColumns;

/* Both functions record a failure in the Csv. */
GpuColumns gpu_find_columns(Csv *csv);

/* Reads the figures of the current row. The caller sets the kind and the name. */
GpuActivity gpu_read_figures(Csv *csv, const GpuColumns *columns);

#endif
