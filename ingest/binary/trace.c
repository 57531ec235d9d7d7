#include "ingest/binary/trace.h"

/* The first iteration may use values from before the loop, and the other three give two steps. */
enum { ITERATIONS = 4 };

#define NEAR_BYTES ((uint64_t)1 << 32)

typedef struct {
    uint64_t number;
    bool is_loaded; /* the value derives from an array that the loop walks through */
    uint32_t chain; /* the length of the floating-point dependency chain behind it */
} Cell;

typedef struct {
    Cell registers[REGISTER_COUNT];
    uint32_t chains[VECTOR_REGISTER_COUNT];
    Interner addresses; /* those that were stored to */
    LIST(Cell) memory;  /* indexed by the number in `addresses` */
    uint32_t longest_chain;
    uint64_t clock; /* counts instructions, and so gives values that never recur */
} Machine;

typedef struct {
    uint64_t addresses[ITERATIONS];
    bool is_loaded;
} History;

/* SplitMix64's finaliser. The results must not depend on the hash of base/intern.h. */
static uint64_t scramble(uint64_t x)
{
    x += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

bool are_near(uint64_t a, uint64_t b)
{
    return a - b + NEAR_BYTES < 2 * NEAR_BYTES;
}

static Cell address_of(const Machine *machine, const Instruction *instruction)
{
    const Access *access = &instruction->access;
    if (access->is_constant)
        return (Cell){.number = scramble(instruction->address)};
    Cell base = machine->registers[access->base], index = machine->registers[access->index];
    return (Cell){.number =
                      base.number + index.number * access->scale + (uint64_t)access->displacement,
                  .is_loaded = base.is_loaded || index.is_loaded || access->is_gather};
}

static Cell load(const Machine *machine, Cell address, bool has_moved)
{
    size_t index = intern_find(&machine->addresses, KEY(address.number));
    if (index < machine->memory.count)
        return machine->memory.items[index];
    return (Cell){.number = scramble(address.number), .is_loaded = has_moved || address.is_loaded};
}

static void store(Machine *machine, uint64_t address, Cell cell)
{
    size_t index = intern(&machine->addresses, KEY(address));
    if (index < machine->memory.count)
        machine->memory.items[index] = cell;
    else
        PUSH(machine->addresses.pool, machine->memory, cell);
}

static Cell evaluate(const Machine *machine, const Instruction *instruction,
                     const Assignment *assignment, Cell loaded)
{
    uint64_t terms[COUNT_OF(assignment->terms)];
    Cell result = {0};
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        Term term = assignment->terms[i];
        Cell cell = term.source == IN_MEMORY ? loaded : machine->registers[term.source];
        terms[i] = cell.number * (uint64_t)term.factor;
        result.is_loaded |= cell.is_loaded;
    }
    if (assignment->formula == FORMULA_SUM)
        result.number = terms[0] + terms[1] + terms[2] + (uint64_t)assignment->constant;
    else if (assignment->formula == FORMULA_PRODUCT)
        result.number = terms[0] * terms[1] + terms[2];
    else
        result.number = scramble(
            scramble(scramble(instruction->address + assignment->target + terms[0]) + terms[1]) +
            terms[2]);
    /* A value from a vector register is not traced. It is typically a computed subscript. */
    if (instruction->vectors_read && assignment->formula == FORMULA_OPAQUE)
        result = (Cell){.number = scramble(~machine->clock), .is_loaded = true};
    return result;
}

static uint32_t run_vector_work(Machine *machine, const Instruction *instruction, Cell loaded)
{
    uint32_t chain = loaded.chain;
    for (size_t i = 0; i < VECTOR_REGISTER_COUNT; i++)
        if (instruction->vectors_read >> i & 1 && machine->chains[i] > chain)
            chain = machine->chains[i];
    chain += is_floating_point(instruction);
    for (size_t i = 0; i < VECTOR_REGISTER_COUNT; i++)
        if (instruction->vectors_written >> i & 1)
            machine->chains[i] = chain;
    if (chain > machine->longest_chain)
        machine->longest_chain = chain;
    return chain;
}

static void run(Machine *machine, const Instruction *instruction, History *history,
                size_t iteration)
{
    Cell address = address_of(machine, instruction), loaded = {0};
    history->addresses[iteration] = address.number;
    history->is_loaded = address.is_loaded;
    if (instruction->access.is_load)
        loaded = load(machine, address, iteration && address.number != history->addresses[0]);
    Cell stored = {.number = scramble(address.number),
                   .chain = run_vector_work(machine, instruction, loaded)};
    Cell results[COUNT_OF(instruction->assignments)];
    for (size_t i = 0; i < COUNT_OF(results); i++)
        results[i] = evaluate(machine, instruction, &instruction->assignments[i], loaded);
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        Register target = instruction->assignments[i].target;
        if (target == IN_MEMORY)
            stored = results[i];
        else if (target != NO_REGISTER && target != STACK_POINTER) /* push and pop are not traced */
            machine->registers[target] = results[i];
    }
    if (instruction->access.is_store)
        store(machine, address.number, stored);
    if (instruction->flow == FLOW_CALL)
        machine->registers[RESULT_REGISTER] = (Cell){.number = scramble(~machine->clock)};
    machine->clock++;
}

static Motion motion_of(const Instruction *instruction, const History *history)
{
    const uint64_t *last = &history->addresses[ITERATIONS - 1];
    uint64_t step = last[0] - last[-1];
    Motion motion = {.address = *last};
    if (!accesses_memory(instruction))
        motion.kind = MOTION_NONE;
    else if (instruction->access.is_gather || step != last[-1] - last[-2])
        motion.kind = history->is_loaded ? MOTION_INDIRECT : MOTION_IRREGULAR;
    else if (!are_near(step, 0))
        motion.kind = MOTION_VARIABLE;
    else
        motion = (Motion){step ? MOTION_CONSTANT : MOTION_FIXED, *last, (int64_t)step};
    return motion;
}

Trace trace_path(Pool *pool, const FlowGraph *graph, Indexes path)
{
    const Instruction *instructions = graph->instructions.items;
    Machine machine = {.addresses = {pool}};
    for (size_t i = NO_REGISTER + 1; i < REGISTER_COUNT; i++)
        machine.registers[i].number = scramble(scramble(i));
    History *histories = NEW_ARRAY(pool, History, path.count);
    uint32_t chain_before = 0;
    for (size_t iteration = 0; iteration < ITERATIONS; iteration++) {
        chain_before = machine.longest_chain;
        for (size_t i = 0; i < path.count; i++)
            run(&machine, &instructions[path.items[i]], &histories[i], iteration);
    }
    Motion *motions = NEW_ARRAY(pool, Motion, path.count);
    for (size_t i = 0; i < path.count; i++)
        motions[i] = motion_of(&instructions[path.items[i]], &histories[i]);
    return (Trace){.motions = motions, .has_recurrence = machine.longest_chain > chain_before};
}
