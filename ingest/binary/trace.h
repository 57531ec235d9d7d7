/*
 * Finds out how a loop walks through memory, by simulating a few iterations of one path.
 *
 * Every register and memory cell starts with a large random number, and the integer arithmetic is
 * then carried out. An address that moves by a small amount has a constant stride. One that moves
 * evenly by a huge amount has a stride that is known only at run time, such as the length of a row.
 * This works despite spills and unoptimised code, where matching patterns of instructions would
 * fail.
 */
#ifndef INGEST_BINARY_TRACE_H
#define INGEST_BINARY_TRACE_H

#include "ingest/binary/flow_graph.h"

typedef enum {
    MOTION_NONE, /* The instruction does not access memory. */
    MOTION_FIXED,
    MOTION_CONSTANT,
    MOTION_VARIABLE,  /* even steps, of a size known only at run time */
    MOTION_INDIRECT,  /* the address depends on a value that the loop loads */
    MOTION_IRREGULAR, /* the address comes from some other calculation */
} MotionKind;

/* How the address of one instruction changes from one iteration to the next. */
typedef struct {
    MotionKind kind;
    uint64_t address; /* simulated; near the other addresses of the same array */
    int64_t step;     /* in bytes, if it is constant */
} Motion;

typedef struct {
    const Motion *motions; /* one for each instruction of the path */
    /* A floating-point result depends on one from the previous iteration. */
    bool has_recurrence;
} Trace;

Trace trace_path(Pool *pool, const FlowGraph *graph, Indexes path);

/* Whether two simulated addresses are in the same array. */
bool are_near(uint64_t a, uint64_t b);

#endif
