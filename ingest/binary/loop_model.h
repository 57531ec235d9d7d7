/* What the instructions of one machine loop say: how it computes, and how it walks through memory.
 */
#ifndef INGEST_BINARY_LOOP_MODEL_H
#define INGEST_BINARY_LOOP_MODEL_H

#include "ingest/binary/flow_graph.h"
#include "store/write/loops.h"

/* It has no cycles and no speedups: no static model predicts them for real loops. */
typedef struct {
    ModelRow model;
    BodyRow body;
    double paths; /* This and all about memory is known only for an innermost loop. */
} LoopFacts;

/*
 * Counts the loop's own instructions, on its hottest path and wherever else there are samples.
 * `weights` is by instruction. `host_bits`, the width of the host's vectors, may be missing.
 */
LoopFacts loop_facts(Pool *pool, const FlowGraph *graph, size_t loop, const double *weights,
                     double host_bits);

/* The same as loop_facts() says, for less work. */
bool loop_is_vectorised(const FlowGraph *graph, size_t loop, const double *weights);

#endif
