/* Writes the table gpu_activity. */
#ifndef STORE_WRITE_GPU_H
#define STORE_WRITE_GPU_H

#include "store/write/writer.h"

typedef enum { GPU_KERNEL, GPU_COPY, GPU_CALL, GPU_RANGE, GPU_KINDS } GpuKind;

/* Everything of one kind and name. What a tool does not give is missing. */
typedef struct {
    GpuKind kind;
    const char *name;
    double calls, seconds, median_seconds, min_seconds, max_seconds, deviation_seconds;
    double device_seconds, bytes, median_bytes;
} GpuActivity;

typedef LIST(GpuActivity) GpuActivities;

/* One with all its figures missing. */
GpuActivity gpu_activity(GpuKind kind, const char *name);

/*
 * Writes a source's activities, all at once. `listed` gives, by kind, the fraction of its time that
 * they cover; NULL if they cover all.
 */
void gpu_write(Writer *writer, GpuActivities activities, const double *listed);

/*
 * Writes them from the source's GPU calls and kernels, once call_total and event_total are there.
 */
void gpu_write_from_calls(Writer *writer);

#endif
