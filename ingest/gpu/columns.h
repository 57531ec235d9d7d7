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
    bool are_sizes; /* else times */
    size_t name, calls, percent;
    GpuFigure total, device_total, median, min, max, deviation;
} GpuColumns;

/* Failures stick in the table, here and below. */
GpuColumns gpu_find_columns(Csv *csv);

/* Those of the current row. The kind and the name are left for the caller. */
GpuActivity gpu_read_figures(Csv *csv, const GpuColumns *columns);

#endif
