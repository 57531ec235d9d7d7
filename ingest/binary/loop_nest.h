/*
 * The loops of one routine, as its source has them. A compiler makes several machine loops from
 * one: a vector loop and its remainder, or a version for arrays that overlap. Those are one loop
 * here.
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
    size_t *loop_of;        /* by machine loop */
} LoopNest;

LoopNest loop_nest_of(Pool *pool, const Routine *routine);

/* The innermost loop that holds the instruction with that place in the routine, or NOT_FOUND. */
size_t nest_loop_at(const LoopNest *nest, size_t instruction);

#endif
