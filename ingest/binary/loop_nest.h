/*
 * The loops of one routine, as they are in its source. A compiler may make several machine loops
 * from one source loop, such as a vector loop and its remainder, or a version for overlapping
 * arrays. This module merges those copies into one loop.
 */
#ifndef INGEST_BINARY_LOOP_NEST_H
#define INGEST_BINARY_LOOP_NEST_H

#include "ingest/binary/source_range.h"

typedef struct {
    size_t parent;  /* NOT_FOUND for an outermost loop */
    Indexes copies; /* its machine loops */
    SourceRange range;
    bool has_inner;
} SourceLoop;

typedef struct {
    const Routine *routine;
    FlowGraph graph;
    LIST(SourceLoop) loops; /* each after its parent */
    size_t *loop_of;        /* for each machine loop, its index in `loops` */
} LoopNest;

LoopNest loop_nest_of(Pool *pool, const Routine *routine);

/* Returns the innermost loop that contains the instruction with that index, or NOT_FOUND. */
size_t nest_loop_at(const LoopNest *nest, size_t instruction);

#endif
