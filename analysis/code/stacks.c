#include "analysis/code/stacks.h"

#include "analysis/code/thread_functions.h"
#include "analysis/run_store.h"
#include "base/text.h"

const Stacks *stacks_of(Run *run)
{
    const Source *source = run_source(run, "call_path WHERE parent > 0");
    const Stacks *stacks = source ? functions_in(run, source)->stacks : NULL;
    return stacks && stacks->totals[0] > 0 ? stacks : NULL;
}

double *stack_weights(Run *run, Pool *pool, const Stacks *stacks, const int64_t *threads,
                      size_t count)
{
    double *weights = NEW_ARRAY(pool, double, stacks->frames.count);
    for (size_t i = 0; i < count; i++) {
        PathTimes times = thread_path_times(run, stacks->source, threads[i]);
        EACH (time, times)
            weights[time->frame - stacks->frames.items] += time->weight;
    }
    return weights;
}

/* Weights by function. */
typedef struct {
    Interner keys;
    Neighbours all;
} Neighbourhood;

static void add_neighbour(Neighbourhood *found, const Function *function, double weight)
{
    if (!(weight > 0))
        return;
    int64_t id = function ? function->id : 0;
    size_t number = intern(&found->keys, KEY(id));
    if (number == found->all.count)
        PUSH(found->keys.pool, found->all, (Neighbour){function});
    found->all.items[number].weight += weight;
}

static int by_falling_weight(const void *left, const void *right)
{
    const Neighbour *a = left, *b = right;
    if (a->weight != b->weight)
        return COMPARE(b->weight, a->weight);
    return COMPARE(a->function ? a->function->id : 0, b->function ? b->function->id : 0);
}

Neighbours callers_of(Pool *pool, const Stacks *stacks, const Function *function)
{
    Neighbourhood found = {{pool}};
    bool *is_inside = NEW_ARRAY(pool, bool, stacks->frames.count);
    for (size_t i = 1; i < stacks->frames.count; i++) {
        const StackFrame *frame = &stacks->frames.items[i];
        is_inside[i] = is_inside[frame->parent] || frame->function == function;
        if (is_inside[i] && !is_inside[frame->parent])
            add_neighbour(&found, stacks->frames.items[frame->parent].function, stacks->totals[i]);
    }
    pool_release(is_inside);
    SORT(found.all, by_falling_weight);
    return found.all;
}

/* A sample counts for the callee of its innermost call of the function. */
Neighbours callees_of(Pool *pool, const Stacks *stacks, const Function *function)
{
    Neighbourhood found = {{pool}};
    double *below = NEW_ARRAY(pool, double, stacks->frames.count);
    for (size_t i = stacks->frames.count - 1; i > 0; i--) {
        const StackFrame *frame = &stacks->frames.items[i];
        bool is_own = stacks->frames.items[stack_host(stacks, i)].function == function;
        double weight = below[i] + (is_own ? 0 : stacks->weights[i]);
        if (frame->function == function)
            continue;
        below[frame->parent] += weight;
        if (stacks->frames.items[frame->parent].function == function)
            add_neighbour(&found, frame->function, weight);
    }
    pool_release(below);
    SORT(found.all, by_falling_weight);
    return found.all;
}

Caller user_caller_of_function(Run *run, const Function *function)
{
    const Stacks *stacks = stacks_of(run);
    Neighbourhood found = {{run->pool}};
    double whole = 0;
    for (size_t i = 1; stacks && i < stacks->frames.count; i++) {
        const StackFrame *frame = &stacks->frames.items[i];
        if (frame->leaf != function)
            continue;
        whole += stacks->weights[i];
        bool is_own = frame->routine && frame->routine->function == function;
        const StackFrame *caller = is_own ? frame->outer_routine : frame->routine;
        if (caller)
            add_neighbour(&found, caller->function, stacks->weights[i]);
    }
    SORT(found.all, by_falling_weight);
    if (!found.all.count)
        return (Caller){NULL, MISSING};
    return (Caller){found.all.items[0].function, 100 * ratio(found.all.items[0].weight, whole)};
}

/* As stackcollapse-perf.pl --all names it. A semicolon would start another frame. */
static void add_folded_frame(Text *text, const StackFrame *frame)
{
    const Function *function = frame->function;
    text_add(text, text->length ? ";" : "");
    size_t start = text->length;
    if (!function->is_named && function->module)
        text_printf(text, "[%s]", function->module);
    else
        text_add(text, function->name);
    for (char *at = text->data + start; (at = strchr(at, ';'));)
        *at = ':';
    if (frame->is_inlined)
        text_add(text, "_[i]");
    else if (function->is_kernel)
        text_add(text, "_[k]");
}

static void fill_folded(Table *table)
{
    Pool *pool = table->run->pool;
    const Stacks *stacks = stacks_of(table->run);
    Text text = text_new(pool);
    LIST(size_t) path = {0};
    for (size_t leaf = 1; stacks && leaf < stacks->frames.count; leaf++) {
        if (!(stacks->weights[leaf] > 0))
            continue;
        for (size_t at = leaf; at; at = stacks->frames.items[at].parent)
            PUSH(pool, path, at);
        for (text_clear(&text); path.count; path.count--)
            add_folded_frame(&text, &stacks->frames.items[LAST(path)]);
        table_add(table, VALUES(TEXT(text.data), NUMBER(stacks->weights[leaf])));
    }
}

const TableSpec folded_table = {
    .name = "folded",
    .help = "each call stack and its weight, as flame graph tools read them",
    .columns =
        (const Column[]){
            {"stack", "Stack", UNIT_CODE},
            {"weight", "Weight", UNIT_COUNT, "The periods of its samples, summed."},
            {NULL},
        },
    .needs = "call_path WHERE parent > 0",
    .fill = fill_folded,
    .is_large = true,
    .line = "* _",
    .is_bare = true,
};
