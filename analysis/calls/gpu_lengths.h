/* Where the launches of GPU kernels are, and where their time is, by the length of a kernel. */
#ifndef ANALYSIS_CALLS_GPU_LENGTHS_H
#define ANALYSIS_CALLS_GPU_LENGTHS_H

#include "analysis/table.h"

/* It has a row for each power of ten from 10 µs to 100 ms, and one for all that is longer. */
enum { GPU_LENGTH_BUCKETS = 6 };

extern const TableSpec gpu_kernel_lengths_table;

#endif
