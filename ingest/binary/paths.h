/* Finds the control-flow paths through one iteration of a loop. */
#ifndef INGEST_BINARY_PATHS_H
#define INGEST_BINARY_PATHS_H

#include "ingest/binary/flow_graph.h"

/* Returns the number of paths that lead from the loop's header back to it. */
double count_paths(Pool *pool, const FlowGraph *graph, size_t loop);

/*
 * Returns the instructions of the path with the most weight, in execution order. `weights` is
 * indexed by instruction.
 */
Indexes hottest_path(Pool *pool, const FlowGraph *graph, size_t loop, const double *weights);

/*
 * Like hottest_path(), for the loop that encloses the loop `inner`. The result includes
 * `inner_path` once, and `*start` is set to the index at which that begins. The result is empty if
 * there is no such path.
 */
Indexes path_around(Pool *pool, const FlowGraph *graph, size_t inner, Indexes inner_path,
                    const double *weights, size_t *start);

#endif
