#include "analysis/code/neighbours.h"

typedef struct {
    Neighbours callers, callees;
} Neighbourhood;

typedef struct {
    Interner functions; /* maps a function's id to its index in `all` */
    LIST(Neighbourhood) all;
} CallGraph;

/*
 * For each frame, the weight that it has as a callee of its parent's function, and the weight that
 * its own function receives from that caller.
 */
typedef struct {
    double *as_callee, *from_caller;
} EdgeWeights;

/*
 * If a function is on a stack several times, the sample counts for the callee of its innermost
 * frame and for the caller of its outermost. `numbers` has the number of each frame's function.
 */
static EdgeWeights weigh_edges(Pool *pool, const Stacks *stacks, const size_t *numbers,
                               size_t function_count)
{
    const StackFrame *frames = stacks->frames.items;
    EdgeWeights edges = {.as_callee = NEW_ARRAY(pool, double, stacks->frames.count),
                         .from_caller = NEW_ARRAY(pool, double, stacks->frames.count)};
    /* For each function, the last leaf whose walk to the root passed through it. */
    size_t *seen_from = NEW_ARRAY(pool, size_t, function_count);
    for (size_t leaf = 1; leaf < stacks->frames.count; leaf++) {
        seen_from[numbers[leaf]] = seen_from[numbers[stack_host(stacks, leaf)]] = leaf;
        edges.from_caller[leaf] = stacks->totals[leaf];
        for (size_t at = leaf; frames[at].parent; at = frames[at].parent) {
            size_t caller = numbers[frames[at].parent];
            if (caller == numbers[leaf])
                edges.from_caller[leaf] = 0;
            if (seen_from[caller] != leaf)
                edges.as_callee[at] += stacks->weights[leaf];
            seen_from[caller] = leaf;
        }
    }
    return edges;
}

static int64_t id_of(const Neighbour *neighbour)
{
    return neighbour->function ? neighbour->function->id : 0;
}

static int by_id(const void *left, const void *right)
{
    return COMPARE(id_of(left), id_of(right));
}

static int by_falling_weight(const void *left, const void *right)
{
    const Neighbour *a = left, *b = right;
    return a->weight != b->weight ? COMPARE(b->weight, a->weight) : by_id(a, b);
}

/* Merges the entries of each function into one, and sorts them by falling weight. */
static void merge_neighbours(Neighbours *list)
{
    SORT(*list, by_id);
    size_t kept = 0;
    EACH (neighbour, *list) {
        if (kept && list->items[kept - 1].function == neighbour->function)
            list->items[kept - 1].weight += neighbour->weight;
        else
            list->items[kept++] = *neighbour;
    }
    list->count = kept;
    SORT(*list, by_falling_weight);
}

static const void *compute_graph(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const Stacks *stacks = subject;
    const StackFrame *frames = stacks->frames.items;
    Pool *scratch = pool_new();
    CallGraph *graph = NEW(run->pool, CallGraph);
    graph->functions.pool = run->pool;
    size_t *numbers = NEW_ARRAY(scratch, size_t, stacks->frames.count);
    for (size_t i = 1; i < stacks->frames.count; i++) {
        numbers[i] = intern(&graph->functions, KEY(frames[i].function->id));
        if (numbers[i] == graph->all.count)
            PUSH(run->pool, graph->all, (Neighbourhood){0});
    }
    EdgeWeights edges = weigh_edges(scratch, stacks, numbers, graph->all.count);
    for (size_t i = 1; i < stacks->frames.count; i++) {
        size_t parent = frames[i].parent;
        if (edges.from_caller[i] > 0)
            PUSH(run->pool, graph->all.items[numbers[i]].callers,
                 (Neighbour){.function = frames[parent].function, .weight = edges.from_caller[i]});
        if (edges.as_callee[i] > 0)
            PUSH(run->pool, graph->all.items[numbers[parent]].callees,
                 (Neighbour){.function = frames[i].function, .weight = edges.as_callee[i]});
    }
    EACH (each, graph->all) {
        merge_neighbours(&each->callers);
        merge_neighbours(&each->callees);
    }
    pool_free(scratch);
    return graph;
}

static Neighbourhood neighbourhood_of(Run *run, const Stacks *stacks, const Function *function)
{
    const CallGraph *graph = run_memo(run, compute_graph, stacks, 0);
    size_t number = intern_find(&graph->functions, KEY(function->id));
    return number == NOT_FOUND ? (Neighbourhood){0} : graph->all.items[number];
}

Neighbours callers_of(Run *run, const Stacks *stacks, const Function *function)
{
    return neighbourhood_of(run, stacks, function).callers;
}

Neighbours callees_of(Run *run, const Stacks *stacks, const Function *function)
{
    return neighbourhood_of(run, stacks, function).callees;
}

Caller user_caller_of_function(Run *run, const Function *function)
{
    const Stacks *stacks = stacks_of(run);
    Neighbours routines = {0};
    double whole = 0;
    for (size_t i = 1; stacks && i < stacks->frames.count; i++) {
        const StackFrame *frame = &stacks->frames.items[i];
        if (frame->leaf != function)
            continue;
        whole += stacks->weights[i];
        bool is_own = frame->routine && frame->routine->function == function;
        const StackFrame *caller = is_own ? frame->outer_routine : frame->routine;
        if (caller && stacks->weights[i] > 0)
            PUSH(run->pool, routines,
                 (Neighbour){.function = caller->function, .weight = stacks->weights[i]});
    }
    merge_neighbours(&routines);
    if (!routines.count)
        return (Caller){.percent = MISSING};
    return (Caller){.function = routines.items[0].function,
                    .percent = 100 * ratio(routines.items[0].weight, whole)};
}

static void fill_neighbours(Table *table)
{
    Run *run = table->run;
    const Stacks *stacks = stacks_of(run);
    table->source = stacks ? stacks->source : NULL;
    if (!stacks)
        return;
    const Functions *functions = functions_in(run, stacks->source);
    EACH (function, functions->all) {
        Neighbourhood both = neighbourhood_of(run, stacks, function);
        Neighbours neighbours = table->spec == &callers_table ? both.callers : both.callees;
        EACH (neighbour, neighbours) {
            const Function *other = neighbour->function;
            table_add(table,
                      VALUES(TEXT(function->name), TEXT(function->module),
                             TEXT(other ? other->name : NULL), TEXT(other ? other->module : NULL),
                             NUMBER(100 * ratio(neighbour->weight, stacks->totals[0])),
                             NUMBER(neighbour->weight * stacks->seconds_per_weight)));
        }
    }
}

static const char percent_help[] = "The share of the whole profile that went through this call.";
static const char time_help[] = "The time that these samples stand for, summed over all threads.";

static const Column caller_columns[] = {
    {.key = "function", .heading = "Function", .unit = UNIT_CODE},
    {.key = "module", .heading = "Module", .unit = UNIT_CODE},
    {.key = "caller", .heading = "Called by", .unit = UNIT_CODE},
    {.key = "caller_module", .heading = "Its module", .unit = UNIT_CODE},
    {.key = "percent", .heading = "Coverage", .unit = UNIT_PERCENT, .help = percent_help},
    {.key = "cpu_seconds", .heading = "Thread time", .unit = UNIT_SECONDS, .help = time_help},
    {NULL},
};

const TableSpec callers_table = {
    .name = "callers",
    .help = "the functions that call each function, and their share of the samples",
    .columns = caller_columns,
    .needs = HAS_CALLERS,
    .fill = fill_neighbours,
    .is_large = true,
};

static const Column callee_columns[] = {
    {.key = "function", .heading = "Function", .unit = UNIT_CODE},
    {.key = "module", .heading = "Module", .unit = UNIT_CODE},
    {.key = "callee", .heading = "Calls", .unit = UNIT_CODE},
    {.key = "callee_module", .heading = "Its module", .unit = UNIT_CODE},
    {.key = "percent", .heading = "Coverage", .unit = UNIT_PERCENT, .help = percent_help},
    {.key = "cpu_seconds", .heading = "Thread time", .unit = UNIT_SECONDS, .help = time_help},
    {NULL},
};

const TableSpec callees_table = {
    .name = "callees",
    .help = "the functions that each function calls, and their share of the samples",
    .columns = callee_columns,
    .needs = HAS_CALLERS,
    .fill = fill_neighbours,
    .is_large = true,
};
