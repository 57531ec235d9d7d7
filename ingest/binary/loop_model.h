/* Analyses the instructions of one machine loop: its arithmetic and its memory accesses. */
#ifndef INGEST_BINARY_LOOP_MODEL_H
#define INGEST_BINARY_LOOP_MODEL_H

#include "ingest/binary/flow_graph.h"
#include "store/write/loops.h"

/*
 * The model's cycles and speedups stay missing, because no static model predicts them well for real
 * loops.
 */
typedef struct {
    ModelRow model;
    BodyRow body;
    /* The number of paths and the facts about memory are known only for an innermost loop. */
    double paths;
} LoopFacts;

/*
 * Analyses the loop's own instructions: those on its hottest path, and those in any other block
 * that has samples. `weights` is indexed by instruction. `host_bits` is the width of the host's
 * vectors, and may be MISSING.
 */
LoopFacts loop_facts(Pool *pool, const FlowGraph *graph, size_t loop, const double *weights,
                     double host_bits);

/* Returns the `is_vectorised` of loop_facts(), without computing the rest. */
bool loop_is_vectorised(const FlowGraph *graph, size_t loop, const double *weights);

#endif
