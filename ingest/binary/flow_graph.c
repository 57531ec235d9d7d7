#include "ingest/binary/flow_graph.h"

#define NEVER_RETURN                                                                        \
    "abort|exit|_exit|__assert_fail|__stack_chk_fail|*longjmp*|__cxa_throw*|__cxa_rethrow|" \
    "__cxa_bad_*|_Unwind_Resume|_ZSt*__throw_*|_ZSt9terminatev|__clang_call_terminate|"     \
    "_gfortran_runtime_error*|_gfortran_os_error*|_gfortran_stop_*|_gfortran_error_stop_*"

/* Only generated code and state machines come near these limits, which bound the work. */
enum { DEEPEST_NEST = 24, JUMP_TABLE_EDGE_LIMIT = 100000 };

typedef struct {
    Pool *pool;
    FlowGraph *graph;
    Indexes *predecessors; /* by block */
    size_t *component;     /* by block: the root of its component in the current search */
} Builder;

static int by_address(const void *address, const void *instruction)
{
    return COMPARE(*(const uint64_t *)address, ((const Instruction *)instruction)->address);
}

/* Returns the index of the instruction that this one may jump to, or NOT_FOUND. */
static size_t target_of(const FlowGraph *graph, const Instruction *jump)
{
    if (jump->flow != FLOW_BRANCH && jump->flow != FLOW_JUMP)
        return NOT_FOUND;
    const Instruction *target = bsearch(&jump->target, graph->instructions.items,
                                        graph->instructions.count, sizeof *jump, by_address);
    return target ? (size_t)(target - graph->instructions.items) : NOT_FOUND;
}

static void cut_blocks(Pool *pool, FlowGraph *graph)
{
    size_t count = graph->instructions.count;
    bool *starts_block = NEW_ARRAY(pool, bool, count + 1);
    starts_block[0] = true;
    for (size_t i = 0; i < count; i++) {
        Instruction *instruction = &graph->instructions.items[i];
        if (instruction->flow == FLOW_CALL &&
            matches_with_case(span_copy(pool, instruction->callee), NEVER_RETURN))
            instruction->flow = FLOW_STOP;
        if (target_of(graph, instruction) != NOT_FOUND)
            starts_block[target_of(graph, instruction)] = true;
        starts_block[i + 1] |= instruction->flow != FLOW_NEXT && instruction->flow != FLOW_CALL;
    }
    graph->block_of = NEW_ARRAY(pool, size_t, count);
    for (size_t i = 0; i < count; i++) {
        if (starts_block[i])
            PUSH(pool, graph->blocks, (Block){.first = i, .order = NOT_FOUND, .loop = NOT_FOUND});
        LAST(graph->blocks).end = i + 1;
        graph->block_of[i] = graph->blocks.count - 1;
    }
}

static const Instruction *last_of(const FlowGraph *graph, size_t block)
{
    return &graph->instructions.items[graph->blocks.items[block].end - 1];
}

static void add_edge(Builder *builder, size_t from, size_t to)
{
    PUSH(builder->pool, builder->graph->blocks.items[from].successors, to);
    PUSH(builder->pool, builder->predecessors[to], from);
}

static void add_direct_edges(Builder *builder)
{
    const FlowGraph *graph = builder->graph;
    for (size_t block = 0; block < graph->blocks.count; block++) {
        const Instruction *last = last_of(graph, block);
        if (target_of(graph, last) != NOT_FOUND)
            add_edge(builder, block, graph->block_of[target_of(graph, last)]);
        if (last->flow <= FLOW_BRANCH && block + 1 < graph->blocks.count)
            add_edge(builder, block, block + 1);
    }
}

static bool is_padding(const FlowGraph *graph, size_t block)
{
    for (size_t i = graph->blocks.items[block].first; i < graph->blocks.items[block].end; i++)
        if (graph->instructions.items[i].work != WORK_PADDING)
            return false;
    return true;
}

/* Jump tables are not read. Their targets are assumed to be the blocks without a predecessor. */
static void add_jump_table_edges(Builder *builder)
{
    const FlowGraph *graph = builder->graph;
    Indexes orphans = {0};
    for (size_t block = 1; block < graph->blocks.count; block++)
        if (!builder->predecessors[block].count && !is_padding(graph, block))
            PUSH(builder->pool, orphans, block);
    size_t edges = 0;
    for (size_t block = 0; block < graph->blocks.count && edges < JUMP_TABLE_EDGE_LIMIT; block++) {
        if (last_of(graph, block)->flow != FLOW_INDIRECT_JUMP)
            continue;
        EACH (orphan, orphans)
            add_edge(builder, block, *orphan);
        edges += orphans.count;
    }
}

/* Sets each block's order, and returns the blocks that can be reached, in that order. */
static Indexes order_blocks(Pool *pool, FlowGraph *graph)
{
    /* For each visited block, 1 + the number of its successors that have been tried. */
    size_t *tried = NEW_ARRAY(pool, size_t, graph->blocks.count);
    Indexes stack = {0}, finished = {0}, ordered = {0};
    PUSH(pool, stack, 0);
    tried[0] = 1;
    while (stack.count) {
        size_t block = LAST(stack);
        const Indexes *successors = &graph->blocks.items[block].successors;
        if (tried[block] > successors->count) {
            PUSH(pool, finished, block);
            stack.count--;
            continue;
        }
        size_t next = successors->items[tried[block]++ - 1];
        if (!tried[next]) {
            tried[next] = 1;
            PUSH(pool, stack, next);
        }
    }
    for (; finished.count; finished.count--) {
        graph->blocks.items[LAST(finished)].order = ordered.count;
        PUSH(pool, ordered, LAST(finished));
    }
    return ordered;
}

static int by_order(const void *left, const void *right, void *graph)
{
    const Block *blocks = ((const FlowGraph *)graph)->blocks.items;
    return COMPARE(blocks[*(const size_t *)left].order, blocks[*(const size_t *)right].order);
}

/*
 * The second pass of Kosaraju's algorithm. When blocks are taken in reverse postorder, a block's
 * component consists of the blocks that lead to it and are in no component yet. The result is empty
 * unless the component has a cycle.
 */
static Indexes take_component(Builder *builder, size_t root)
{
    Indexes members = {0};
    bool has_cycle = false;
    builder->component[root] = root;
    PUSH(builder->pool, members, root);
    for (size_t i = 0; i < members.count; i++)
        EACH (before, builder->predecessors[members.items[i]]) {
            has_cycle |= *before == root;
            if (builder->component[*before] == NOT_FOUND) {
                builder->component[*before] = root;
                PUSH(builder->pool, members, *before);
            }
        }
    members.count = has_cycle ? members.count : 0;
    qsort_r(members.items, members.count, sizeof(size_t), by_order, builder->graph);
    return members;
}

static void find_loops(Builder *builder, Indexes blocks, size_t parent, size_t depth)
{
    FlowGraph *graph = builder->graph;
    EACH (block, blocks)
        builder->component[*block] = NOT_FOUND;
    EACH (block, blocks) {
        if (builder->component[*block] != NOT_FOUND)
            continue;
        Indexes members = take_component(builder, *block);
        if (!members.count)
            continue;
        size_t loop = graph->loops.count;
        PUSH(builder->pool, graph->loops,
             (MachineLoop){.parent = parent, .blocks = members, .is_innermost = true});
        if (parent != NOT_FOUND)
            graph->loops.items[parent].is_innermost = false;
        EACH (member, members)
            graph->blocks.items[*member].loop = loop;
        Indexes without_header = {.items = members.items + 1, .count = members.count - 1};
        if (depth < DEEPEST_NEST)
            find_loops(builder, without_header, loop, depth + 1);
    }
}

FlowGraph flow_graph_of(Pool *pool, Instructions instructions)
{
    FlowGraph graph = {.instructions = instructions};
    cut_blocks(pool, &graph);
    EACH (instruction, instructions)
        if (instruction->is_invalid)
            return graph;
    if (!instructions.count)
        return graph;
    Builder builder = {.pool = pool,
                       .graph = &graph,
                       .predecessors = NEW_ARRAY(pool, Indexes, graph.blocks.count),
                       .component = NEW_ARRAY(pool, size_t, graph.blocks.count)};
    add_direct_edges(&builder);
    add_jump_table_edges(&builder);
    find_loops(&builder, order_blocks(pool, &graph), NOT_FOUND, 1);
    return graph;
}

bool loop_holds(const FlowGraph *graph, size_t loop, size_t block)
{
    size_t holder = graph->blocks.items[block].loop;
    while (holder != NOT_FOUND && holder != loop)
        holder = graph->loops.items[holder].parent;
    return holder == loop;
}
