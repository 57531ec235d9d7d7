/* Counts a loop's streams of memory accesses by their stride. Accesses to one array are a stream.
 */
#ifndef INGEST_BINARY_STREAMS_H
#define INGEST_BINARY_STREAMS_H

#include "ingest/binary/trace.h"
#include "store/write/loops.h"

/*
 * Fills in the strides of a model, and what a body says of loads and far streams.
 * `outer` tells how the same accesses move in the loop around this one, and may be NULL.
 */
void describe_streams(Pool *pool, const FlowGraph *graph, Indexes path, const Motion *motions,
                      const Motion *outer, ModelRow *model, BodyRow *body);

#endif
