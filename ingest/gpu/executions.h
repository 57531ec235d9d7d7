/* Tells the executions in a file apart, as in a job's output that holds several profiles. */
#ifndef INGEST_GPU_EXECUTIONS_H
#define INGEST_GPU_EXECUTIONS_H

#include "ingest/gpu/combine.h"

/*
 * Sets each table's `execution`, counting from 0 in each file. Returns the largest number of
 * executions in any file.
 */
size_t gpu_number_executions(Pool *pool, GpuTables tables);

#endif
