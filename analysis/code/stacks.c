#include "analysis/code/stacks.h"

#include "base/text.h"

static int by_id(const void *left, const void *right)
{
    return COMPARE(*(const int64_t *)left, *(const int64_t *)right);
}

/* The place of an id among the rising ones; the root's if it is not there. */
static size_t place_of(const int64_t *ids, size_t count, int64_t id)
{
    if ((size_t)id < count && ids[id] == id) /* ids have gaps only where an event was dropped */
        return (size_t)id;
    const int64_t *found = bsearch(&id, ids, count, sizeof id, by_id);
    return found ? (size_t)(found - ids) : 0;
}

static const void *compute_stacks(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    Pool *pool = run->pool;
    Stacks *stacks = NEW(pool, Stacks);
    const Functions *functions = functions_in(run, stacks->source = subject);
    LIST(int64_t) ids = {0};
    LIST(double) weights = {0};
    PUSH(pool, stacks->frames, (StackFrame){0});
    PUSH(pool, ids, 0);
    PUSH(pool, weights, 0);
    EACH_ROW (row, run->store,
              "SELECT id, parent, function, category, is_inlined, weight FROM frame"
              " WHERE source = ? AND id > 0 ORDER BY id",
              VALUES(NUMBER(stacks->source->id))) {
        StackFrame frame = {place_of(ids.items, ids.count, query_id(&row, 1)),
                            function_find(functions, query_id(&row, 2)),
                            (Category)((uint64_t)query_id(&row, 3) % CATEGORY_COUNT),
                            query_id(&row, 4)};
        if (!frame.function)
            continue;
        PUSH(pool, stacks->frames, frame);
        PUSH(pool, ids, query_id(&row, 0));
        PUSH(pool, weights, query_number(&row, 5));
    }
    stacks->ids = ids.items;
    stacks->weights = weights.items;
    stacks->totals = stack_totals(pool, stacks, stacks->weights);
    stacks->seconds_per_weight = source_measure(run, stacks->source, "seconds_per_weight");
    return stacks->totals[0] > 0 ? stacks : NULL;
}

const Stacks *stacks_of(Run *run)
{
    const Source *source = run_source(run, "frame");
    return source ? run_memo(run, compute_stacks, source, 0) : NULL;
}

double *stack_weights(Run *run, Pool *pool, const Stacks *stacks, const int64_t *threads,
                      size_t count)
{
    double *weights = NEW_ARRAY(pool, double, stacks->frames.count);
    for (size_t i = 0; i < count; i++)
        EACH_ROW (row, run->store,
                  "SELECT frame, weight FROM frame_time WHERE source = ? AND thread = ?",
                  VALUES(NUMBER(stacks->source->id), NUMBER(threads[i])))
            weights[place_of(stacks->ids, stacks->frames.count, query_id(&row, 0))] +=
                query_number(&row, 1);
    return weights;
}

double *stack_totals(Pool *pool, const Stacks *stacks, const double *weights)
{
    double *totals = NEW_ARRAY(pool, double, stacks->frames.count);
    for (size_t i = stacks->frames.count - 1; i > 0; i--) {
        totals[i] += weights[i];
        totals[stacks->frames.items[i].parent] += totals[i];
    }
    return totals;
}

size_t stack_host(const Stacks *stacks, size_t frame)
{
    while (stacks->frames.items[frame].is_inlined && stacks->frames.items[frame].parent)
        frame = stacks->frames.items[frame].parent;
    return frame;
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

static bool is_users(const StackFrame *frame)
{
    return frame->category == CATEGORY_BINARY && !frame->is_inlined &&
           !same(frame->function->symbol, "[unknown]") && !same(frame->function->symbol, "_start");
}

/* For each frame, the nearest of the user's above it; 0 if there is none. */
static const void *find_user_callers(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const Stacks *stacks = subject;
    size_t *callers = NEW_ARRAY(run->pool, size_t, stacks->frames.count);
    for (size_t i = 1; i < stacks->frames.count; i++) {
        size_t parent = stacks->frames.items[i].parent;
        callers[i] = parent && is_users(&stacks->frames.items[parent]) ? parent : callers[parent];
    }
    return callers;
}

/* Of the samples that end in the function or, without one, in the category. */
static Caller user_caller(Run *run, Category category, const Function *function)
{
    const Stacks *stacks = stacks_of(run);
    if (!stacks)
        return (Caller){NULL, MISSING};
    Neighbourhood found = {{run->pool}};
    const size_t *callers = run_memo(run, find_user_callers, stacks, 0);
    double whole = 0;
    for (size_t i = 1; i < stacks->frames.count; i++) {
        size_t host = stack_host(stacks, i);
        const StackFrame *frame = &stacks->frames.items[host];
        if (function ? frame->function != function : frame->category != category)
            continue;
        whole += stacks->weights[i];
        if (callers[host])
            add_neighbour(&found, stacks->frames.items[callers[host]].function, stacks->weights[i]);
    }
    SORT(found.all, by_falling_weight);
    if (!found.all.count)
        return (Caller){NULL, MISSING};
    return (Caller){found.all.items[0].function, 100 * ratio(found.all.items[0].weight, whole)};
}

Caller user_caller_of_category(Run *run, Category category)
{
    return user_caller(run, category, NULL);
}

Caller user_caller_of_function(Run *run, const Function *function)
{
    return user_caller(run, CATEGORY_COUNT, function);
}

/* As stackcollapse-perf.pl --all names it. A semicolon would start another frame. */
static void add_folded_frame(Text *text, const StackFrame *frame)
{
    const Function *function = frame->function;
    text_add(text, text->length ? ";" : "");
    size_t start = text->length;
    if (same(function->symbol, "[unknown]") && function->module)
        text_printf(text, "[%s]", function->module);
    else
        text_add(text, function->name);
    for (char *at = text->data + start; (at = strchr(at, ';'));)
        *at = ':';
    if (frame->is_inlined)
        text_add(text, "_[i]");
    else if (function->module && matches_any(function->module, "\\[kernel*|vmlinux*|*.ko"))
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
    .needs = "frame",
    .fill = fill_folded,
    .is_large = true,
    .line = "* _",
    .is_bare = true,
};
