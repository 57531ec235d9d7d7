/*
 * Sorts GPU kernels by their duration, and gives each range's share of the launches and of the
 * time.
 */
#ifndef ANALYSIS_CALLS_GPU_LENGTHS_H
#define ANALYSIS_CALLS_GPU_LENGTHS_H

#include "analysis/table.h"

/*
 * The table has a row for each power of ten from 10 µs to 100 ms, and one for all longer kernels.
 */
enum { GPU_LENGTH_BUCKETS = 6 };

extern const TableSpec gpu_kernel_lengths_table;

#endif
