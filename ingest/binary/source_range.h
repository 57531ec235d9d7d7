/* Finds the source lines of machine code, through the calls that were inlined into it. */
#ifndef INGEST_BINARY_SOURCE_RANGE_H
#define INGEST_BINARY_SOURCE_RANGE_H

#include "ingest/binary/flow_graph.h"
#include "ingest/binary/listing.h"

typedef struct {
    const char *file; /* NULL if no line is known */
    uint32_t first, last;
    uint32_t middle; /* the median line of the instructions */
    uint32_t scope;  /* the inline scope that the lines belong to */
} SourceRange;

SourceRange loop_range(Pool *pool, const Routine *routine, const FlowGraph *graph, size_t loop);
SourceRange routine_range(Pool *pool, const Routine *routine);

/*
 * Returns the code's line as seen from `scope`: its own line, or that of the inlined call that it
 * is part of.
 */
SourcePosition position_in_scope(const Routine *routine, const LineRow *row, uint32_t scope);

/* Returns the innermost line that is not in a system header, such as those of the C++ library. */
SourcePosition position_in_own_code(const Routine *routine, const LineRow *row);

/* Widens a range so that it holds another of the same file. */
void range_include(SourceRange *range, SourceRange other);

/* Formats the range as "file.c:12-15", or returns NULL if no line is known. */
const char *range_text(Pool *pool, SourceRange range);

#endif
