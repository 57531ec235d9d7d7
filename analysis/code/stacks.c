#include "analysis/code/stacks.h"

#include "analysis/code/thread_functions.h"
#include "analysis/run_store.h"
#include "base/text.h"

const Stacks *stacks_of(Run *run)
{
    const Source *source = run_source(run, HAS_CALLERS);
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

/*
 * Names a frame as stackcollapse-perf.pl --all does. Semicolons are replaced, since they separate
 * frames.
 */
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
    /* Flame graph tools want whole numbers. */
    bool is_seconds = stacks && source_flag(table->run, stacks->source, MEASURE_TIMES_ARE_ELAPSED);
    for (size_t leaf = 1; stacks && leaf < stacks->frames.count; leaf++) {
        if (!(stacks->weights[leaf] > 0))
            continue;
        for (size_t at = leaf; at; at = stacks->frames.items[at].parent)
            PUSH(pool, path, at);
        for (text_clear(&text); path.count; path.count--)
            add_folded_frame(&text, &stacks->frames.items[LAST(path)]);
        double weight = stacks->weights[leaf];
        table_add(table,
                  VALUES(TEXT(text.data), NUMBER(is_seconds ? round(weight * 1e6) : weight)));
    }
}

const TableSpec folded_table = {
    .name = "folded",
    .help = "each call stack and its weight, as flame graph tools read them",
    .columns =
        (const Column[]){
            {"stack", "Stack", UNIT_CODE},
            {"weight", "Weight", UNIT_COUNT,
             "The periods of its samples, summed; or from timers, microseconds."},
            {NULL},
        },
    .needs = HAS_CALLERS,
    .fill = fill_folded,
    .is_large = true,
    .line = "* _",
    .is_bare = true,
};
