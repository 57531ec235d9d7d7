/* What ran: time by function, for the run and for each thread, and by source line. */
#include "ingest/samples/profile.h"
#include "ingest/samples/symbol.h"

enum { HOT_FUNCTIONS = 32 }; /* of the run, and of each thread */

typedef struct {
    Amount self;
    double total;
    double by_category[CATEGORY_COUNT];
    double threads, least, most; /* weights of the threads that ran it */
    double percents, squares;    /* sums of its shares of those threads */
    double weight_here;          /* in the thread being written */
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

/* A recursive function counts once for each sample: at its outermost call. */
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
        sums[node->owner].by_category[node_category(samples, node)] += node->self.weight;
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

/* Takes the first thread's entries off `times`, and gives its functions, the hottest first. */
static void take_thread(const Samples *samples, WeightMapEntries *times, FunctionSums *sums,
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
    SORT(*shares, by_falling_weight);
}

static void note_thread(FunctionSums *sums, double weight, double percent)
{
    sums->least = sums->threads > 0 ? fmin(sums->least, weight) : weight;
    sums->most = fmax(sums->most, weight);
    sums->threads++;
    sums->percents += percent;
    sums->squares += percent * percent;
}

static void write_thread_times(const Samples *samples, WeightMapEntries times, FunctionSums *sums,
                               const bool *is_hot)
{
    Batch batch = batch_new(samples->writer, "function_time(thread, function, percent, seconds)");
    Shares shares = {0};
    while (times.count) {
        uint32_t thread = key_high(times.items->key);
        take_thread(samples, &times, sums, &shares);
        EACH (share, shares) {
            double percent = 100 * share->weight / samples->threads.items[thread].amount.weight;
            note_thread(&sums[share->function], share->weight, percent);
            if (share - shares.items < HOT_FUNCTIONS || is_hot[share->function])
                BATCH_PUT(&batch, thread, share->function, percent,
                          share->weight * samples->unit.seconds_per_weight);
        }
    }
    batch_flush(&batch);
}

static Category main_category(const FunctionSums *sums, Category fallback)
{
    Category best = fallback;
    for (Category category = 0; category < CATEGORY_COUNT; category++)
        if (sums->by_category[category] > sums->by_category[best])
            best = category;
    return best;
}

static double deviation(const FunctionSums *sums)
{
    double scatter = sums->squares - ratio(sums->percents * sums->percents, sums->threads);
    return sqrt(ratio(fmax(scatter, 0), sums->threads - 1));
}

/* A share of the longest thread's time, as ONE View gives it; without threads, of the CPU time. */
static double seconds_of(const Samples *samples, double weight)
{
    return ratio(weight, samples->whole) * known_or(samples->longest_weight, samples->whole) *
           samples->unit.seconds_per_weight;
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
    double total = samples->has_stacks ? sums->total : function->total;
    double seconds = sums->threads > 0 ? samples->unit.seconds_per_weight : MISSING;
    writer_put(
        samples->writer,
        "function(id, name, symbol, module, category, self_percent, total_percent, self_seconds,"
        " samples, threads, min_seconds, mean_seconds, max_seconds, deviation_percent)",
        VALUES(NUMBER(id), TEXT(name_of(samples->pool, function)),
               TEXT(function->symbol ? function->symbol : "[unknown]"), TEXT(function->module),
               TEXT(category_name(main_category(sums, function->traits.own))),
               NUMBER(100 * ratio(sums->self.weight, samples->whole)),
               NUMBER(100 * ratio(total, samples->whole)),
               NUMBER(seconds_of(samples, sums->self.weight)),
               NUMBER(known(samples->all.count) ? sums->self.count : MISSING),
               NUMBER(sums->threads > 0 ? sums->threads : MISSING), NUMBER(sums->least * seconds),
               NUMBER(ratio(sums->self.weight, sums->threads) * seconds),
               NUMBER(sums->most * seconds), NUMBER(deviation(sums))));
}

static void write_lines(Samples *samples)
{
    WeightMapEntries entries = weight_map_take(&samples->by_line);
    EACH (entry, entries) {
        const SourceLine *line = &samples->lines.items[key_low(entry->key)];
        /* Two names may become one when their bytes are made valid UTF-8. */
        writer_do(samples->writer,
                  "INSERT OR IGNORE INTO line_time (source, function, file, line, percent, seconds)"
                  " VALUES (?, ?, ?, ?, ?, ?)",
                  VALUES(NUMBER(key_high(entry->key)), TEXT(line->file), NUMBER(line->line),
                         NUMBER(100 * ratio(entry->amount.weight, samples->whole)),
                         NUMBER(seconds_of(samples, entry->amount.weight))));
    }
}

const bool *write_functions(Samples *samples, WeightMapEntries times)
{
    FunctionSums *sums = sum_stacks(samples);
    const bool *is_hot = hottest(samples, sums);
    write_thread_times(samples, times, sums, is_hot);
    for (uint32_t id = 1; id < samples->tree.functions.count; id++)
        if (sums[id].total > 0 || samples->tree.functions.items[id].total > 0)
            write_function(samples, id, &sums[id]);
    write_lines(samples);
    return is_hot;
}
