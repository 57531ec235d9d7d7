#include "ingest/binary/source_range.h"

#include "base/path.h"
#include "store/write/source_location.h"

#define SYSTEM_HEADERS "/usr/include/*|*/include/c++/*|*/lib*/gcc/*/include/*|*/clang/*/include/*"

typedef LIST(const LineRow *) LineRows;
typedef LIST(SourcePosition) SourcePositions;

static bool is_system_header(const char *file)
{
    return file && matches_with_case(file, SYSTEM_HEADERS);
}

SourcePosition position_in_scope(const Routine *routine, const LineRow *row, uint32_t scope)
{
    if (!row)
        return (SourcePosition){0};
    SourcePosition position = row->position;
    uint32_t at = row->scope;
    for (; at > scope; at = routine->scopes.items[at].parent)
        position = routine->scopes.items[at].call;
    return at == scope ? position : (SourcePosition){0};
}

SourcePosition position_in_own_code(const Routine *routine, const LineRow *row)
{
    SourcePosition position = row->position;
    for (uint32_t at = row->scope; at && is_system_header(position.file);
         at = routine->scopes.items[at].parent)
        position = routine->scopes.items[at].call;
    return position;
}

static int by_file_and_line(const void *left, const void *right)
{
    const SourcePosition *a = left, *b = right;
    return a->file != b->file ? strcmp(a->file, b->file) : COMPARE(a->line, b->line);
}

/* The lines of the rows in one scope, sorted, in the file that has most of them. */
static SourcePositions positions_in(Pool *pool, const Routine *routine, LineRows rows,
                                    uint32_t scope)
{
    SourcePositions all = {0}, most = {0};
    EACH (row, rows) {
        SourcePosition position = position_in_scope(routine, *row, scope);
        if (position.file && position.line)
            PUSH(pool, all, position);
    }
    SORT(all, by_file_and_line);
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        while (end < all.count && all.items[end].file == all.items[first].file)
            end++;
        if (end - first > most.count)
            most = (SourcePositions){.items = all.items + first, .count = end - first};
    }
    return most;
}

static SourceRange range_of(SourcePositions positions, uint32_t scope)
{
    if (!positions.count)
        return (SourceRange){0};
    return (SourceRange){.file = positions.items->file,
                         .first = positions.items->line,
                         .last = LAST(positions).line,
                         .middle = positions.items[positions.count / 2].line,
                         .scope = scope};
}

static uint32_t common_scope(const Routine *routine, uint32_t a, uint32_t b)
{
    while (a != b) {
        uint32_t *later = a > b ? &a : &b;
        *later = routine->scopes.items[*later].parent;
    }
    return a;
}

static const LineRow *row_of(const Routine *routine, size_t instruction)
{
    return routine_line(routine, routine->instructions.items[instruction].offset);
}

/* The innermost scope that holds all the branches which leave the loop. */
static uint32_t scope_of_exits(const Routine *routine, const FlowGraph *graph, size_t loop)
{
    uint32_t scope = UINT32_MAX;
    EACH (number, graph->loops.items[loop].blocks) {
        const Block *block = &graph->blocks.items[*number];
        const LineRow *row = row_of(routine, block->end - 1);
        EACH (successor, block->successors)
            if (row && !loop_holds(graph, loop, *successor))
                scope = scope == UINT32_MAX ? row->scope : common_scope(routine, scope, row->scope);
    }
    return scope == UINT32_MAX ? 0 : scope;
}

/*
 * A compiler gives the copies, spills and address calculations that it generates an arbitrary line,
 * often one from before the loop. Branches, arithmetic and stores to arrays have reliable lines.
 */
static bool keeps_its_line(const Instruction *instruction)
{
    const Access *access = &instruction->access;
    return instruction->flow == FLOW_BRANCH || instruction->flow == FLOW_CALL ||
           is_floating_point(instruction) || instruction->work == WORK_INTEGER ||
           (access->is_store &&
            (access->index || (access->base != STACK_POINTER && access->base != FRAME_POINTER)));
}

static LineRows rows_of_loop(Pool *pool, const Routine *routine, const FlowGraph *graph,
                             size_t loop)
{
    LineRows rows = {0};
    EACH (number, graph->loops.items[loop].blocks)
        for (size_t i = graph->blocks.items[*number].first; i < graph->blocks.items[*number].end;
             i++)
            if (keeps_its_line(&graph->instructions.items[i]) && row_of(routine, i))
                PUSH(pool, rows, row_of(routine, i));
    return rows;
}

SourceRange loop_range(Pool *pool, const Routine *routine, const FlowGraph *graph, size_t loop)
{
    LineRows rows = rows_of_loop(pool, routine, graph, loop);
    for (uint32_t scope = scope_of_exits(routine, graph, loop);;
         scope = routine->scopes.items[scope].parent) {
        SourcePositions positions = positions_in(pool, routine, rows, scope);
        if (!scope ||
            (2 * positions.count > rows.count && !is_system_header(positions.items->file)))
            return range_of(positions, scope);
    }
}

SourceRange routine_range(Pool *pool, const Routine *routine)
{
    LineRows rows = {0};
    EACH (row, routine->lines)
        PUSH(pool, rows, row);
    SourceRange range = range_of(positions_in(pool, routine, rows, 0), 0);
    if (!range.file)
        return range;
    /* Code without a scope of its own, such as a macro's, may have a line from before the start. */
    SourcePosition start = routine->scopes.items[0].call;
    if (start.file == range.file && start.line <= range.middle && start.line > range.first)
        range.first = start.line;
    return range;
}

void range_include(SourceRange *range, SourceRange other)
{
    range->first = other.first < range->first ? other.first : range->first;
    range->last = other.last > range->last ? other.last : range->last;
}

const char *range_text(Pool *pool, SourceRange range)
{
    return range.file ? source_location(pool, path_base(range.file), range.first, range.last)
                      : NULL;
}
