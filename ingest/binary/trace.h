/*
 * Finds out how a loop walks through memory, by tracing a few iterations of one path on paper.
 *
 * Every register and memory cell starts with a large random number, and the integer arithmetic is
 * then carried out. An address that moves by a small amount has a constant stride. One that moves
 * evenly by a huge amount has a stride that only the run knows, such as the length of a row. This
 * sees through spills and unoptimised code, which matching patterns of instructions would not.
 */
#ifndef INGEST_BINARY_TRACE_H
#define INGEST_BINARY_TRACE_H

#include "ingest/binary/flow_graph.h"

typedef enum {
    MOTION_NONE, /* The instruction does not access memory. */
    MOTION_FIXED,
    MOTION_CONSTANT,
    MOTION_VARIABLE,  /* even steps, of a size that is not in the code */
    MOTION_INDIRECT,  /* by a value that the loop loads */
    MOTION_IRREGULAR, /* by some other calculation */
} MotionKind;

/* How the address of one instruction changes from one iteration to the next. */
typedef struct {
    MotionKind kind;
    uint64_t address; /* a made-up one, which lies near those of the same array */
    int64_t step;     /* in bytes, if it is constant */
} Motion;

typedef struct {
    const Motion *motions; /* by place on the path */
    bool has_recurrence;   /* A floating-point result needs one from the iteration before. */
} Trace;

Trace trace_path(Pool *pool, const FlowGraph *graph, Indexes path);

/* Whether two made-up addresses are in the same array. */
bool are_near(uint64_t a, uint64_t b);

#endif
