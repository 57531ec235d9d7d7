#include "ingest/binary/attribution.h"

typedef struct {
    Pool *pool;
    const Listing *listing;
    const Samples *samples;
    Attribution *result;
    Interner codes;                  /* numbers the pairs of a site's function and start */
    LIST(WeighedRoutine *) routines; /* indexed by those numbers; NULL if not in the listing */
} Attributor;

/* A loop's weight in the thread that is being added up. */
typedef struct {
    LoopWeights *loop;
    double weight;
} ThreadPart;

static WeighedRoutine *routine_at(Attributor *attributor, Site site)
{
    uint64_t key = key_pair(site.function, site.start);
    size_t number = intern(&attributor->codes, KEY(key));
    if (number == attributor->routines.count) {
        SampledCode code = samples_code(attributor->samples, site.function);
        size_t index = code.symbol
                           ? listing_find(attributor->listing, code.module, code.symbol, site.start)
                           : NOT_FOUND;
        WeighedRoutine *routine =
            index == NOT_FOUND ? NULL : &attributor->result->routines.items[index];
        if (routine)
            routine->function = site.function;
        PUSH(attributor->pool, attributor->routines, routine);
    }
    return attributor->routines.items[number];
}

static size_t loop_at(const WeighedRoutine *routine, uint32_t offset)
{
    return nest_loop_at(&routine->nest, routine_instruction(routine->nest.routine, offset));
}

static void add_leaf(Attributor *attributor, Site site, double weight)
{
    WeighedRoutine *routine = routine_at(attributor, site);
    if (!routine)
        return;
    PUSH(attributor->pool, attributor->result->sites,
         (WeighedSite){.routine = routine, .offset = site.offset, .weight = weight});
    routine->self += weight;
    size_t instruction = routine_instruction(routine->nest.routine, site.offset);
    if (instruction != NOT_FOUND)
        routine->weights[instruction] += weight;
    size_t loop = loop_at(routine, site.offset);
    if (loop != NOT_FOUND)
        routine->loops[loop].self += weight;
    for (; loop != NOT_FOUND; loop = routine->nest.loops.items[loop].parent)
        routine->loops[loop].total += weight;
}

/* `entries` are those of one thread. */
static void add_thread(Attributor *attributor, const Sites *sites, WeightEntries entries)
{
    Pool *scratch = pool_new();
    Interner loops = {scratch};
    LIST(ThreadPart) parts = {0};
    EACH (entry, entries) {
        Site site = sites->leaves.items[key_low(entry->key) - 1];
        WeighedRoutine *routine = routine_at(attributor, site);
        size_t index = routine ? loop_at(routine, site.offset) : NOT_FOUND;
        if (index == NOT_FOUND)
            continue;
        uintptr_t key = (uintptr_t)&routine->loops[index];
        size_t number = intern(&loops, KEY(key));
        if (number == parts.count)
            PUSH(scratch, parts, (ThreadPart){.loop = &routine->loops[index]});
        parts.items[number].weight += entry->amount.weight;
    }
    double whole = samples_thread_weight(attributor->samples, key_high(entries.items->key));
    EACH (part, parts)
        spread_add_thread(&part->loop->threads, part->weight, whole);
    pool_free(scratch);
}

static void add_leaves(Attributor *attributor, Sites *sites)
{
    WeightEntries entries = weight_map_take(&sites->by_thread);
    double *weights = NEW_ARRAY(attributor->pool, double, sites->leaves.count);
    for (size_t first = 0, end = 0; first < entries.count; first = end) {
        uint32_t thread = key_high(entries.items[first].key);
        for (; end < entries.count && key_high(entries.items[end].key) == thread; end++)
            weights[key_low(entries.items[end].key) - 1] += entries.items[end].amount.weight;
        if (thread && !sites->lacks_threads)
            add_thread(attributor, sites,
                       (WeightEntries){.items = entries.items + first, .count = end - first});
    }
    for (size_t i = 0; i < sites->leaves.count; i++)
        add_leaf(attributor, sites->leaves.items[i], weights[i]);
}

/* A recursive stack passes through a loop several times, but its samples must count only once. */
static void add_stack(Attributor *attributor, const SiteStack *stack)
{
    for (size_t i = 0; i < stack->depth; i++) {
        WeighedRoutine *routine = routine_at(attributor, stack->sites[i]);
        for (size_t loop = routine ? loop_at(routine, stack->sites[i].offset) : NOT_FOUND;
             loop != NOT_FOUND && routine->loops[loop].last_stack != stack;
             loop = routine->nest.loops.items[loop].parent) {
            routine->loops[loop].inclusive += stack->weight;
            routine->loops[loop].last_stack = stack;
        }
    }
}

Attribution attribute_samples(Pool *pool, const Listing *listing, Samples *samples)
{
    Sites *sites = samples_sites(samples);
    Attribution result = {.scale = samples_scale(samples)};
    result.has_callees = result.scale.has_stacks && !sites->lacks_stacks;
    EACH (routine, listing->routines) {
        LoopNest nest = loop_nest_of(pool, *routine);
        PUSH(pool, result.routines,
             (WeighedRoutine){.nest = nest,
                              .weights = NEW_ARRAY(pool, double, (*routine)->instructions.count),
                              .loops = NEW_ARRAY(pool, LoopWeights, nest.loops.count)});
    }
    Attributor attributor = {pool, listing, samples, &result, .codes = {pool}};
    add_leaves(&attributor, sites);
    if (result.has_callees)
        EACH (stack, sites->stacks)
            add_stack(&attributor, stack);
    return result;
}

size_t hottest_copy(const WeighedRoutine *routine, size_t loop)
{
    const FlowGraph *graph = &routine->nest.graph;
    size_t hottest = 0;
    double most = -1;
    EACH (copy, routine->nest.loops.items[loop].copies) {
        double weight = 0;
        EACH (block, graph->loops.items[*copy].blocks)
            for (size_t i = graph->blocks.items[*block].first; i < graph->blocks.items[*block].end;
                 i++)
                weight += routine->weights[i];
        if (weight > most) {
            hottest = *copy;
            most = weight;
        }
    }
    return hottest;
}
