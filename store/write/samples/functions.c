/*
 * Sums each function over its call paths and threads, and writes it with its lines and addresses.
 */
#include "store/write/samples/profile.h"
#include "store/write/samples/symbol.h"
#include "store/write/samples/thread_spread.h"

enum { HOT_FUNCTIONS = 32, HOT_ADDRESSES = 4096 };

typedef struct {
    Amount self;
    double total, visits;
    ThreadSpread threads;
    double weight_here; /* scratch space for take_thread() */
} FunctionSums;

typedef struct {
    uint32_t function;
    double weight;
} Share;

typedef LIST(Share) Shares;

static int by_falling_weight(const void *left, const void *right)
{
    const Share *a = left, *b = right;
    return a->weight != b->weight ? COMPARE(b->weight, a->weight)
                                  : COMPARE(a->function, b->function);
}

/* A recursive function must count only once in each sample, so only its outermost call counts. */
static bool is_outermost(const StackTree *tree, const StackNode *node)
{
    for (uint32_t at = node->parent; at; at = tree->nodes.items[at].parent)
        if (tree->nodes.items[at].function == node->function)
            return false;
    return true;
}

static FunctionSums *sum_stacks(const Samples *samples)
{
    const StackTree *tree = &samples->tree;
    FunctionSums *sums = NEW_ARRAY(samples->pool, FunctionSums, tree->functions.count);
    const double *totals = tree_totals(tree);
    for (size_t i = 1; i < tree->nodes.count; i++) {
        const StackNode *node = &tree->nodes.items[i];
        amount_add(&sums[node->owner].self, node->self);
        sums[node->function].visits += node->visits;
        if (is_outermost(tree, node))
            sums[node->function].total += totals[i];
    }
    return sums;
}

static const bool *hottest(const Samples *samples, const FunctionSums *sums)
{
    Shares shares = {0};
    for (uint32_t i = 1; i < samples->tree.functions.count; i++)
        if (sums[i].self.weight > 0)
            PUSH(samples->pool, shares, (Share){i, sums[i].self.weight});
    SORT(shares, by_falling_weight);
    bool *is_hot = NEW_ARRAY(samples->pool, bool, samples->tree.functions.count);
    for (size_t i = 0; i < shares.count && i < HOT_FUNCTIONS; i++)
        is_hot[shares.items[i].function] = true;
    return is_hot;
}

/* Removes the first thread's entries from `times`. `shares` gets its weight in each function. */
static void take_thread(const Samples *samples, WeightEntries *times, FunctionSums *sums,
                        Shares *shares)
{
    shares->count = 0;
    for (uint32_t thread = key_high(times->items->key);
         times->count && key_high(times->items->key) == thread; times->items++, times->count--) {
        uint32_t function = samples->tree.nodes.items[key_low(times->items->key)].owner;
        if (sums[function].weight_here == 0 && times->items->amount.weight > 0)
            PUSH(samples->pool, *shares, (Share){function});
        sums[function].weight_here += times->items->amount.weight;
    }
    EACH (share, *shares) {
        share->weight = sums[share->function].weight_here;
        sums[share->function].weight_here = 0;
    }
}

static void sum_threads(const Samples *samples, WeightEntries times, FunctionSums *sums)
{
    Shares shares = {0};
    while (times.count) {
        double whole = samples->threads.items[key_high(times.items->key)].amount.weight;
        take_thread(samples, &times, sums, &shares);
        EACH (share, shares)
            spread_add_thread(&sums[share->function].threads, share->weight, whole);
    }
}

static const char *name_of(Pool *pool, const SampledFunction *function)
{
    if (function->symbol)
        return readable_name(pool, function->symbol);
    return function->module ? pool_printf(pool, "[unknown] in %s", function->module) : "[unknown]";
}

static void write_function(const Samples *samples, uint32_t id, const FunctionSums *sums)
{
    const SampledFunction *function = &samples->tree.functions.items[id];
    /* A total that the profile states is preferred to the sum over the call paths. */
    double total = known_or(function->total, samples->has_stacks ? sums->total : MISSING);
    const ThreadSpread *threads = function->spread.count > 0 ? &function->spread : &sums->threads;
    /*
     * Code that was not instrumented has time but no visits. Its visits are unknown rather than
     * zero.
     */
    double visits = sums->visits > 0 ? sums->visits : MISSING;
    double seconds = threads->count > 0 ? samples->unit.seconds_per_weight : MISSING;
    writer_put(
        samples->writer,
        "function(id, type, name, symbol, module, is_named, is_kernel, category, self_percent,"
        " total_percent, visits, samples, threads, min_seconds, mean_seconds, max_seconds,"
        " deviation_percent, location)",
        VALUES(NUMBER(id), TEXT(code_type_name(function->type)),
               TEXT(name_of(samples->pool, function)),
               TEXT(function->symbol ? function->symbol : "[unknown]"), TEXT(function->module),
               NUMBER(function->symbol != NULL), NUMBER(function->is_kernel),
               TEXT(function->category), NUMBER(100 * ratio(sums->self.weight, samples->whole)),
               NUMBER(100 * ratio(total, samples->whole)), NUMBER(visits),
               NUMBER(known(samples->all.count) ? sums->self.count : MISSING),
               NUMBER(threads->count > 0 ? threads->count : MISSING),
               NUMBER(threads->least * seconds),
               NUMBER(ratio(sums->self.weight, threads->count) * seconds),
               NUMBER(threads->most * seconds), NUMBER(spread_deviation(threads)),
               TEXT(function->location)));
}

static void write_lines(Samples *samples)
{
    WeightEntries entries = weight_map_take(&samples->by_line);
    EACH (entry, entries) {
        const SourceLine *line = &samples->lines.items[key_low(entry->key)];
        /* Two different names may become equal when their invalid UTF-8 is replaced. */
        writer_do(samples->writer,
                  "INSERT OR IGNORE INTO line_time (source, function, file, line, percent)"
                  " VALUES (?, ?, ?, ?, ?)",
                  VALUES(NUMBER(key_high(entry->key)), TEXT(line->file), NUMBER(line->line),
                         NUMBER(100 * ratio(entry->amount.weight, samples->whole))));
    }
}

static int by_falling_amount(const void *left, const void *right)
{
    const WeightEntry *a = left, *b = right;
    return a->amount.weight != b->amount.weight ? COMPARE(b->amount.weight, a->amount.weight)
                                                : COMPARE(a->key, b->key);
}

static void write_addresses(Samples *samples)
{
    WeightEntries entries = weight_map_take(&samples->by_address);
    SORT(entries, by_falling_amount);
    entries.count = entries.count < HOT_ADDRESSES ? entries.count : HOT_ADDRESSES;
    Batch batch = batch_new(samples->writer, "address_time(function, offset, weight)");
    EACH (entry, entries)
        if (entry->amount.weight > 0)
            BATCH_PUT(&batch, key_high(entry->key), key_low(entry->key), entry->amount.weight);
    batch_flush(&batch);
}

const bool *write_functions(Samples *samples, WeightEntries times, const bool *is_used)
{
    FunctionSums *sums = sum_stacks(samples);
    sum_threads(samples, times, sums);
    for (uint32_t id = 1; id < samples->tree.functions.count; id++)
        if (is_used[id] || samples->tree.functions.items[id].total > 0)
            write_function(samples, id, &sums[id]);
    write_lines(samples);
    write_addresses(samples);
    return hottest(samples, sums);
}
