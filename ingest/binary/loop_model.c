#include "ingest/binary/loop_model.h"

#include "ingest/binary/paths.h"
#include "ingest/binary/streams.h"
#include "store/write/samples/symbol.h"

enum { NARROWEST_VECTOR = 128 };

/* Counts of accesses to arrays. */
typedef struct {
    double packed, scalar;
} Accesses;

/* Counts of instructions, unless their names say otherwise. */
typedef struct {
    double all, calls, scalar_calls, divisions, gathers, operations;
    double on_vector_registers, packed, bits;
    double scalar_arithmetic, packed_elements; /* both in floating point */
    Accesses loads, stores;
    double widest_bits;
    Span callee;
} Mix;

static bool is_spill_or_constant(const Access *access)
{
    return access->is_constant || (access->base == STACK_POINTER && !access->index);
}

static bool is_vector_function(Span name)
{
    static const char *const prefixes[] = {"_ZGV",   "__svml_", "Sleef_",
                                           "amd_vr", "armpl_v", "armpl_sv"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (span_starts(name, prefixes[i]))
            return true;
    return false;
}

static void count_vector_work(Mix *mix, const Instruction *instruction, double host_bits)
{
    double bits = instruction->bits == SCALABLE_BITS ? host_bits : instruction->bits;
    mix->on_vector_registers++;
    mix->packed += instruction->is_packed;
    mix->bits += bits;
    mix->operations += instruction->operations;
    if (is_floating_point(instruction) && instruction->is_packed)
        mix->packed_elements += known_or(bits, NARROWEST_VECTOR) / instruction->element_bits;
    else if (is_floating_point(instruction))
        mix->scalar_arithmetic++;
    if (instruction->is_packed)
        mix->widest_bits = fmax(mix->widest_bits, bits);
}

static void count_instruction(Mix *mix, const Instruction *instruction, double host_bits)
{
    if (instruction->work == WORK_PADDING)
        return;
    mix->all++;
    mix->divisions += instruction->work == WORK_DIVISION || instruction->divides_integers;
    mix->gathers += instruction->access.is_gather;
    if (instruction->flow == FLOW_CALL) {
        mix->calls++;
        mix->scalar_calls += !is_vector_function(instruction->callee);
        mix->callee = mix->callee.length ? mix->callee : instruction->callee;
    }
    if (accesses_memory(instruction) && !is_spill_or_constant(&instruction->access)) {
        Accesses *accesses = instruction->access.is_store ? &mix->stores : &mix->loads;
        accesses->packed += instruction->is_packed;
        accesses->scalar += !instruction->is_packed;
    }
    if (instruction->work != WORK_NONE)
        count_vector_work(mix, instruction, host_bits);
}

static Mix mix_of(Pool *pool, const FlowGraph *graph, size_t loop, Indexes path,
                  const double *weights, double host_bits)
{
    Interner on_path = {pool};
    EACH (index, path)
        intern(&on_path, KEY(graph->block_of[*index]));
    Mix mix = {.widest_bits = MISSING};
    EACH (number, graph->loops.items[loop].blocks) {
        const Block *block = &graph->blocks.items[*number];
        bool has_run = intern_find(&on_path, KEY(*number)) != NOT_FOUND;
        for (size_t i = block->first; i < block->end; i++)
            has_run |= weights[i] > 0;
        for (size_t i = block->first; has_run && block->loop == loop && i < block->end; i++)
            count_instruction(&mix, &graph->instructions.items[i], host_bits);
    }
    return mix;
}

/*
 * Elements are counted, not instructions, because a vectorised sum may add its elements in order.
 * A loop without floating-point arithmetic is judged by its stores, or else its loads, because
 * compilers also use packed instructions on single integers.
 */
static bool is_vectorised(const Mix *mix)
{
    if (mix->scalar_calls > 0) /* A scalar call forces one iteration at a time. */
        return false;
    if (mix->packed_elements + mix->scalar_arithmetic > 0)
        return mix->packed_elements >= mix->scalar_arithmetic;
    const Accesses *judged =
        mix->stores.packed + mix->stores.scalar > 0 ? &mix->stores : &mix->loads;
    return judged->packed > 0 && judged->packed >= judged->scalar;
}

/*
 * Whether the loop keeps variables in registers. Without optimisation every variable lives in the
 * stack frame, even the loop's counter, so no register carries a value into an iteration.
 */
static bool keeps_registers(const FlowGraph *graph, Indexes path)
{
    uint64_t registers = REGISTER_BIT(STACK_POINTER) | REGISTER_BIT(FRAME_POINTER);
    bool stores_in_frame = false;
    EACH (index, path) {
        const Instruction *instruction = &graph->instructions.items[*index];
        const Access *access = &instruction->access;
        if (instruction->registers_read & ~registers)
            return true;
        for (size_t i = 0; i < COUNT_OF(instruction->assignments); i++) {
            Register target = instruction->assignments[i].target;
            if (target == FRAME_POINTER)
                return true;
            registers |= REGISTER_BIT(target);
        }
        if (instruction->flow == FLOW_CALL)
            registers |= REGISTER_BIT(RESULT_REGISTER);
        stores_in_frame |= access->is_store && !access->index &&
                           (access->base == FRAME_POINTER || access->base == STACK_POINTER);
    }
    return !stores_in_frame;
}

static const Motion *outer_motions(Pool *pool, const FlowGraph *graph, size_t loop, Indexes path,
                                   const double *weights)
{
    if (graph->loops.items[loop].parent == NOT_FOUND)
        return NULL;
    size_t start = 0;
    Indexes around = path_around(pool, graph, loop, path, weights, &start);
    return around.count ? trace_path(pool, graph, around).motions + start : NULL;
}

static void describe_iteration(Pool *pool, const FlowGraph *graph, size_t loop, Indexes path,
                               const double *weights, LoopFacts *facts)
{
    Trace trace = trace_path(pool, graph, path);
    describe_streams(pool, graph, path, trace.motions,
                     outer_motions(pool, graph, loop, path, weights), &facts->model, &facts->body);
    facts->paths = count_paths(pool, graph, loop);
    facts->body.keeps_registers = keeps_registers(graph, path);
    facts->body.has_recurrence = trace.has_recurrence;
    EACH (index, path)
        /* The x87 register stack is not traced. */
        if (graph->instructions.items[*index].uses_x87)
            facts->body.has_recurrence = MISSING;
}

LoopFacts loop_facts(Pool *pool, const FlowGraph *graph, size_t loop, const double *weights,
                     double host_bits)
{
    Pool *scratch = pool_new();
    Indexes path = hottest_path(scratch, graph, loop, weights);
    Mix mix = mix_of(scratch, graph, loop, path, weights, host_bits);
    LoopFacts facts = {.body = {.is_vectorised = is_vectorised(&mix),
                                .vector_bits = is_vectorised(&mix) ? mix.widest_bits : MISSING,
                                .operations = mix.operations,
                                .divisions = mix.divisions,
                                .gathers = mix.gathers,
                                .callee = mix.callee.length
                                              ? readable_name(pool, span_copy(pool, mix.callee))
                                              : NULL,
                                .loads = MISSING,
                                .stride_bytes = MISSING,
                                .far_streams = MISSING,
                                .far_streams_if_swapped = MISSING,
                                .has_recurrence = MISSING,
                                .keeps_registers = MISSING},
                       .paths = MISSING};
    double *figures = facts.model.figures;
    for (ModelFigure figure = 0; figure < MODEL_FIGURES; figure++)
        figures[figure] = MISSING;
    figures[MODEL_INSTRUCTIONS] = mix.all;
    figures[MODEL_CALLS] = mix.calls;
    figures[MODEL_VECTOR_PERCENT] = 100 * known_or(ratio(mix.packed, mix.on_vector_registers), 0);
    figures[MODEL_WIDTH_PERCENT] = 100 * ratio(mix.bits, mix.on_vector_registers * host_bits);
    if (graph->loops.items[loop].is_innermost && path.count)
        describe_iteration(scratch, graph, loop, path, weights, &facts);
    pool_free(scratch);
    return facts;
}

bool loop_is_vectorised(const FlowGraph *graph, size_t loop, const double *weights)
{
    Pool *pool = pool_new();
    Mix mix = mix_of(pool, graph, loop, hottest_path(pool, graph, loop, weights), weights, MISSING);
    pool_free(pool);
    return is_vectorised(&mix);
}
