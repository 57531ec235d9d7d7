#include "ingest/binary/loop_nest.h"

static Instructions decode_routine(Pool *pool, const Routine *routine)
{
    Instructions instructions = {0};
    EACH (listed, routine->instructions)
        PUSH(pool, instructions,
             decode_instruction(routine->architecture, routine->address + listed->offset,
                                span_of(listed->text)));
    return instructions;
}

static bool holds_line(SourceRange range, uint32_t line)
{
    return line >= range.first && line <= range.last;
}

/*
 * One stray line can make the ranges of neighbouring loops overlap. So two ranges match only if
 * they start on the same line, or if each contains the middle of the other.
 */
static bool has_same_lines(SourceRange a, SourceRange b)
{
    return a.file && a.file == b.file &&
           (a.first == b.first || (holds_line(a, b.middle) && holds_line(b, a.middle)));
}

static size_t place_loop(Pool *pool, LoopNest *nest, SourceLoop loop)
{
    EACH (other, nest->loops)
        if (loop.parent == other->parent && loop.has_inner == other->has_inner &&
            has_same_lines(loop.range, other->range)) {
            range_include(&other->range, loop.range);
            return (size_t)(other - nest->loops.items);
        }
    PUSH(pool, nest->loops, loop);
    return nest->loops.count - 1;
}

LoopNest loop_nest_of(Pool *pool, const Routine *routine)
{
    LoopNest nest = {.routine = routine,
                     .graph = flow_graph_of(pool, decode_routine(pool, routine))};
    nest.loop_of = NEW_ARRAY(pool, size_t, nest.graph.loops.count);
    for (size_t i = 0; i < nest.graph.loops.count; i++) {
        const MachineLoop *copy = &nest.graph.loops.items[i];
        Pool *scratch = pool_new();
        nest.loop_of[i] = place_loop(
            pool, &nest,
            (SourceLoop){.parent =
                             copy->parent == NOT_FOUND ? NOT_FOUND : nest.loop_of[copy->parent],
                         .range = loop_range(scratch, routine, &nest.graph, i),
                         .has_inner = !copy->is_innermost});
        pool_free(scratch);
        PUSH(pool, nest.loops.items[nest.loop_of[i]].copies, i);
    }
    return nest;
}

size_t nest_loop_at(const LoopNest *nest, size_t instruction)
{
    if (instruction >= nest->graph.instructions.count)
        return NOT_FOUND;
    size_t copy = nest->graph.blocks.items[nest->graph.block_of[instruction]].loop;
    return copy == NOT_FOUND ? NOT_FOUND : nest->loop_of[copy];
}
