/* Finds the source lines of machine code, through the calls that were inlined into it. */
#ifndef INGEST_BINARY_SOURCE_RANGE_H
#define INGEST_BINARY_SOURCE_RANGE_H

#include "ingest/binary/flow_graph.h"
#include "ingest/binary/listing.h"

typedef struct {
    const char *file; /* NULL if no line is known */
    uint32_t first, last;
    uint32_t middle; /* Half of the instructions come from this line or an earlier one. */
    uint32_t scope;  /* whose lines these are */
} SourceRange;

SourceRange loop_range(Pool *pool, const Routine *routine, const FlowGraph *graph, size_t loop);
SourceRange routine_range(Pool *pool, const Routine *routine);

/* The line of `scope` that the code is part of: its own, or that of a call inlined there. */
SourcePosition position_in_scope(const Routine *routine, const LineRow *row, uint32_t scope);

/* The innermost line that is not in a system header, such as those of the C++ library. */
SourcePosition position_in_own_code(const Routine *routine, const LineRow *row);

/* Widens a range so that it holds another of the same file. */
void range_include(SourceRange *range, SourceRange other);

/* "file.c:12-15"; NULL if no line is known. */
const char *range_text(Pool *pool, SourceRange range);

#endif
