/*
 * The basic blocks of a function, and its loops. A loop is a strongly connected component of the
 * blocks. Its inner loops are the components that remain without the edges into its header. Unlike
 * natural loops, these include the cycles with several entries that optimisers make.
 */
#ifndef INGEST_BINARY_FLOW_GRAPH_H
#define INGEST_BINARY_FLOW_GRAPH_H

#include "base/intern.h"
#include "ingest/binary/instruction.h"

typedef LIST(Instruction) Instructions; /* by rising address */

typedef struct {
    size_t first, end; /* the range of its instructions */
    Indexes successors;
    size_t order; /* its index in reverse postorder; NOT_FOUND if unreachable */
    size_t loop;  /* the innermost loop that contains it, or NOT_FOUND */
} Block;

/* One cycle in the machine code. A compiler may make several from one loop in the source. */
typedef struct {
    size_t parent; /* NOT_FOUND for an outermost loop */
    /* In reverse postorder, so the header is first. The blocks of inner loops are included. */
    Indexes blocks;
    bool is_innermost;
} MachineLoop;

typedef struct {
    Instructions instructions;
    LIST(Block) blocks;      /* by rising address */
    size_t *block_of;        /* by instruction */
    LIST(MachineLoop) loops; /* each after its parent */
} FlowGraph;

/*
 * Builds the graph. It has no loops if any instruction is invalid, because the instructions after
 * that one may have been misread.
 */
FlowGraph flow_graph_of(Pool *pool, Instructions instructions);

/* Whether a block is in the loop, or in one of its inner loops. */
bool loop_holds(const FlowGraph *graph, size_t loop, size_t block);

#endif
