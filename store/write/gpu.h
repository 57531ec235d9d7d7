/* Writes the table gpu_activity. */
#ifndef STORE_WRITE_GPU_H
#define STORE_WRITE_GPU_H

#include "store/write/writer.h"

typedef enum { GPU_KERNEL, GPU_COPY, GPU_CALL, GPU_RANGE, GPU_KINDS } GpuKind;

/* The totals of all GPU activity of one kind and name. What a tool does not give is missing. */
typedef struct {
    GpuKind kind;
    const char *name;
    double calls, seconds, median_seconds, min_seconds, max_seconds, deviation_seconds;
    double device_seconds, bytes, median_bytes;
} GpuActivity;

typedef LIST(GpuActivity) GpuActivities;

/* Returns an activity whose figures are all missing. */
GpuActivity gpu_activity(GpuKind kind, const char *name);

/*
 * Writes all of a source's activities at once. `listed` gives, for each kind, the fraction of that
 * kind's time that the activities cover. It is NULL if they cover all of it.
 */
void gpu_write(Writer *writer, GpuActivities activities, const double *listed);

/*
 * Derives the activities from the source's GPU calls and kernels, and writes them. The tables
 * call_total and event_total must already be written.
 */
void gpu_write_from_calls(Writer *writer);

#endif
