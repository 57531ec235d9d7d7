/* Counts a loop's memory streams by stride. A stream is the accesses to one array. */
#ifndef INGEST_BINARY_STREAMS_H
#define INGEST_BINARY_STREAMS_H

#include "ingest/binary/trace.h"
#include "store/write/loops.h"

/*
 * Fills in the model's stride counts, and the body's loads, stride and far streams. `outer` gives
 * the motions of the same accesses in the enclosing loop, and may be NULL.
 */
void describe_streams(Pool *pool, const FlowGraph *graph, Indexes path, const Motion *motions,
                      const Motion *outer, ModelRow *model, BodyRow *body);

#endif
