#include "ingest/samples/profile.h"

enum { DEPTH_LIMIT = 1024 };

#define WHOLE_PERCENT 98 /* rounded shares that add up to this leave nothing out */

Samples *samples_new(Writer *writer)
{
    Pool *pool = writer->pool;
    Samples *samples = NEW(pool, Samples);
    *samples = (Samples){
        writer, pool, tree_new(pool), .names = {pool}, .thread_keys = {pool}, .line_keys = {pool}};
    PUSH(pool, samples->threads, (SampledThread){0});
    PUSH(pool, samples->lines, (SourceLine){0});
    samples_clear(samples);
    return samples;
}

void samples_clear(Samples *samples)
{
    EACH (node, samples->tree.nodes)
        node->self = (Amount){0};
    EACH (function, samples->tree.functions)
        function->total = MISSING;
    EACH (thread, samples->threads)
        *thread = (SampledThread){thread->key, thread->name};
    samples->slices = slices_new(samples->pool);
    samples->by_thread = samples->by_line = (WeightMap){samples->pool};
    samples->all = (Amount){0};
    samples->whole = MISSING;
    samples->one_frame_weight = 0;
    samples->has_stacks = samples->has_cut_stacks = false;
}

void samples_forget_times(Samples *samples)
{
    samples->slices = slices_new(samples->pool);
    EACH (thread, samples->threads)
        thread->first = thread->last = MISSING;
}

uint32_t samples_thread(Samples *samples, ThreadKey key)
{
    size_t host = key.host ? intern(&samples->names, span_of(key.host)) : NOT_FOUND;
    key.host = key.host ? samples->names.keys.items[host].at : NULL;
    const double identity[] = {(double)host, known_or(key.rank, INFINITY),
                               known_or(key.pid, INFINITY), known_or(key.tid, INFINITY)};
    size_t number = intern(&samples->thread_keys, KEY(identity)) + 1;
    if (number == samples->threads.count)
        PUSH(samples->pool, samples->threads, (SampledThread){key});
    return (uint32_t)number;
}

void samples_name_thread(Samples *samples, uint32_t thread, Span name)
{
    const char **kept = &samples->threads.items[thread].name;
    if (name.length && !(*kept && span_is(name, *kept)))
        *kept = intern_string(&samples->names, name);
}

uint32_t samples_frame(Samples *samples, Frame frame)
{
    return tree_frame(&samples->tree, frame);
}

uint32_t samples_line(Samples *samples, Span file, int64_t line)
{
    const int64_t key[] = {(int64_t)intern(&samples->names, file), line};
    size_t number = intern(&samples->line_keys, KEY(key)) + 1;
    if (number == samples->lines.count)
        PUSH(samples->pool, samples->lines,
             (SourceLine){samples->names.keys.items[key[0]].at, line});
    return (uint32_t)number;
}

void samples_add(Samples *samples, const Sample *sample)
{
    Amount amount = {sample->weight, sample->count};
    size_t depth = sample->depth < DEPTH_LIMIT ? sample->depth : DEPTH_LIMIT;
    uint32_t number = tree_node(&samples->tree, sample->frames, depth);
    StackNode *node = &samples->tree.nodes.items[number];
    amount_add(&node->self, amount);
    amount_add(&samples->all, amount);
    samples->has_cut_stacks |= depth < sample->depth;
    samples->has_stacks |= depth > 1;
    samples->one_frame_weight += depth > 1 ? 0 : amount.weight;
    if (sample->thread) {
        SampledThread *thread = &samples->threads.items[sample->thread];
        thread->first = thread->is_sampled ? thread->first : sample->time;
        thread->last = sample->time;
        thread->is_sampled = true;
        amount_add(&thread->amount, amount);
        weight_map_add(&samples->by_thread, key_pair(sample->thread, number), amount);
    }
    if (sample->line)
        weight_map_add(&samples->by_line, key_pair(node->owner, sample->line), amount);
    if (known(sample->time))
        slices_add(&samples->slices, sample->time,
                   (SliceKey){sample->thread, node->owner, node->state.category}, amount);
}

void samples_add_total(Samples *samples, uint32_t frame, double weight)
{
    double *total = &samples->tree.functions.items[frame_function(frame)].total;
    *total = add_known(*total, weight);
}

SampleCensus samples_census(const Samples *samples)
{
    return (SampleCensus){samples->tree.functions.count - 1, samples->threads.count - 1,
                          samples->tree.nodes.count - 1};
}

void samples_set_whole(Samples *samples, double weight)
{
    samples->whole = weight;
}

/* GCC's OpenMP never yields, but LLVM's and Intel's do: with those, nobody can tell who waited. */
static Category who_yields(const Samples *samples)
{
    bool has_mpi = false;
    EACH (function, samples->tree.functions) {
        has_mpi |= function->traits.own == CATEGORY_MPI;
        if (function->traits.own == CATEGORY_OMP && function->module &&
            !strstr(function->module, "gomp"))
            return CATEGORY_SYSTEM;
    }
    return has_mpi ? CATEGORY_MPI : CATEGORY_SYSTEM;
}

static void write_stacks(const Samples *samples, WeightMapEntries times)
{
    const double *totals = tree_totals(&samples->tree);
    Batch batch = batch_new(samples->writer,
                            "frame(id, parent, function, is_inlined, category, weight, samples)");
    for (size_t i = 1; i < samples->tree.nodes.count; i++) {
        const StackNode *node = &samples->tree.nodes.items[i];
        if (totals[i] > 0)
            BATCH_PUT(&batch, (double)i, node->parent, node->function, node->is_inlined,
                      node_category(samples, node), node->self.weight,
                      known(samples->all.count) ? node->self.count : MISSING);
    }
    batch_flush(&batch);
    batch = batch_new(samples->writer, "frame_time(thread, frame, weight)");
    EACH (time, times)
        if (time->amount.weight > 0)
            BATCH_PUT(&batch, key_high(time->key), key_low(time->key), time->amount.weight);
    batch_flush(&batch);
}

static double unresolved_weight(const Samples *samples)
{
    double weight = 0;
    EACH (node, samples->tree.nodes) {
        Category category = node_category(samples, node);
        if (!samples->tree.functions.items[node->owner].symbol && category != CATEGORY_MPI &&
            category != CATEGORY_OMP)
            weight += node->self.weight;
    }
    return weight;
}

/* Where no event says what was sampled, only a frame of the kernel shows that it was. */
static bool sees_kernel(const Samples *samples)
{
    if (samples->unit.event)
        return !samples->unit.lacks_kernel;
    EACH (function, samples->tree.functions)
        if (function->traits.is_kernel)
            return true;
    return false;
}

static void write_blindness(const Samples *samples)
{
    double listed = 100 * ratio(samples->all.weight, samples->whole);
    if (listed < WHOLE_PERCENT)
        writer_measure(samples->writer, "listed_percent", listed);
    if (!sees_kernel(samples))
        writer_measure(samples->writer, "lacks_kernel", 1);
}

static void write_measures(const Samples *samples)
{
    Writer *writer = samples->writer;
    double seconds = samples->unit.seconds_per_weight;
    writer_measure(writer, "samples", samples->all.count);
    writer_measure(writer, "sample_weight", samples->unit.is_share ? MISSING : samples->whole);
    writer_measure(writer, "seconds_per_weight", seconds);
    writer_measure(writer, "samples_are_time", samples->unit.is_time);
    writer_measure(writer, "cpu_seconds", samples->whole * seconds);
    writer_measure(writer, "profiled_seconds", samples->longest_weight * seconds);
    if (!samples->unit.lacks_symbols)
        writer_measure(writer, "unresolved_percent",
                       100 * ratio(unresolved_weight(samples), samples->whole));
    if (samples->has_stacks)
        writer_measure(writer, "one_frame_percent",
                       100 * ratio(samples->one_frame_weight, samples->whole));
}

void samples_finish(Samples *samples, SampleUnit unit)
{
    samples->unit = unit;
    samples->yield = who_yields(samples);
    samples->whole = known_or(samples->whole, samples->all.weight);
    samples->longest_weight = MISSING;
    EACH (thread, samples->threads)
        if (thread->is_sampled && thread->key.tid != 0) /* 0 is the idle task of every CPU */
            samples->longest_weight = fmax(samples->longest_weight, thread->amount.weight);

    WeightMapEntries times = weight_map_take(&samples->by_thread);
    write_threads(samples, times);
    const bool *is_hot = write_functions(samples, times);
    if (samples->has_stacks)
        write_stacks(samples, times);
    slices_write(&samples->slices, samples->writer, is_hot, samples->yield);
    write_measures(samples);
    write_blindness(samples);
    if (unit.event)
        writer_put(samples->writer, "sampled_event(id, name, is_main, samples, weight)",
                   VALUES(NUMBER(1), TEXT(unit.event), NUMBER(1), NUMBER(samples->all.count),
                          NUMBER(unit.is_share ? MISSING : samples->whole)));
    if (samples->has_cut_stacks)
        writer_warn(samples->writer, "deep-stacks",
                    "Some call stacks are deeper than the limit of %d frames, and lost their "
                    "outermost callers.",
                    DEPTH_LIMIT);
}
