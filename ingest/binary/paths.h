/* The ways through one iteration of a loop. */
#ifndef INGEST_BINARY_PATHS_H
#define INGEST_BINARY_PATHS_H

#include "ingest/binary/flow_graph.h"

/* How many lead from the header back to it. */
double count_paths(Pool *pool, const FlowGraph *graph, size_t loop);

/* The instructions of the one with most weight, as they run. `weights` is by instruction. */
Indexes hottest_path(Pool *pool, const FlowGraph *graph, size_t loop, const double *weights);

/*
 * The same for the parent of the loop `inner`, but by way of `inner_path`, which is taken once and
 * starts at `*start` in the result. It is empty if there is no such way.
 */
Indexes path_around(Pool *pool, const FlowGraph *graph, size_t inner, Indexes inner_path,
                    const double *weights, size_t *start);

#endif
