/*
 * Kernels and copies on the GPU, and the host's calls and ranges around them. Kernels may overlap
 * each other and the copies, so their sums are upper bounds on the time that the GPU was busy.
 */
#ifndef ANALYSIS_CALLS_GPU_H
#define ANALYSIS_CALLS_GPU_H

#include "analysis/metric.h"
#include "analysis/table.h"

extern const MetricSpec gpu_metrics[];
extern const TableSpec gpu_kernels_table, gpu_copies_table, gpu_calls_table, gpu_ranges_table;

/*
 * Sums the seconds of the rows whose column "role" matches the patterns (see matches_any()). A row
 * without a role counts as "other".
 */
double gpu_role_seconds(const Table *table, const char *roles);

/*
 * Returns the typical length of one instance of a row: the median, or the mean if that is not
 * known.
 */
double gpu_usual_seconds(const Table *table, size_t row);

/*
 * Returns the number of processes that a source's GPU figures were summed over, or 1 if it does not
 * say.
 */
double gpu_processes(Run *run, const Source *source);

/* Returns the first source that recorded work on a GPU, or NULL. */
const Source *gpu_source(Run *run);

#endif
