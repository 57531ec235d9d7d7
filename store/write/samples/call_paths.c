/* Writes the tree of call paths, each thread's time in each path, and the modules of the code. */
#include "store/write/samples/profile.h"

/* Marks the paths to write: those that hold a measurement, and those that lead to one. */
static const bool *used_paths(const Samples *samples)
{
    const StackTree *tree = &samples->tree;
    bool *is_used = NEW_ARRAY(samples->pool, bool, tree->nodes.count);
    for (size_t i = tree->nodes.count - 1; i > 0; i--) {
        const StackNode *node = &tree->nodes.items[i];
        is_used[i] |=
            node->self.weight > 0 || node->visits > 0 || node->has_sampled_sleep || node->is_kept;
        is_used[node->parent] |= is_used[i];
    }
    return is_used;
}

static void write_thread_times(const Samples *samples, WeightEntries times, const bool *is_used)
{
    /*
     * Most profiles have only weights. They use a shorter statement, because binding three NULLs to
     * each row takes a third longer.
     */
    bool has_more = !weight_map_is_empty(&samples->visits) ||
                    !weight_map_is_empty(&samples->asleep) || !weight_map_is_empty(&samples->gaps);
    Batch batch = batch_new(
        samples->writer,
        has_more ? "call_path_time(thread, call_path, weight, visits, asleep_seconds, gap_seconds)"
                 : "call_path_time(thread, call_path, weight)");
    EACH (time, times)
        if (is_used[key_low(time->key)])
            BATCH_PUT(&batch, key_high(time->key), key_low(time->key), time->amount.weight,
                      weight_map_get(&samples->visits, time->key),
                      weight_map_get(&samples->asleep, time->key),
                      weight_map_get(&samples->gaps, time->key));
    batch_flush(&batch);
}

static void write_rests(const Samples *samples)
{
    Batch batch = batch_new(samples->writer, "call_path_rest(thread, call_path, weight)");
    EACH (rest, samples->rests)
        BATCH_PUT(&batch, key_high(rest->key), key_low(rest->key), rest->amount.weight);
    batch_flush(&batch);
    if (samples->rests.count)
        writer_flag(samples->writer, MEASURE_PATHS_ARE_FOLDED);
}

static void write_modules(const Samples *samples)
{
    int64_t id = 0;
    EACH (module, samples->tree.modules)
        if (module->has_functions) {
            id++;
            writer_put(
                samples->writer, "module(id, name, path, build_id)",
                VALUES(NUMBER(id), TEXT(module->name), TEXT(module->path), TEXT(module->build_id)));
        }
}

const bool *write_call_paths(Samples *samples, WeightEntries times)
{
    const StackTree *tree = &samples->tree;
    const bool *is_used = used_paths(samples);
    bool *has_path = NEW_ARRAY(samples->pool, bool, tree->functions.count);
    Batch batch = batch_new(samples->writer,
                            "call_path(id, parent, function, is_inlined, weight, samples, visits)");
    for (size_t i = 1; i < tree->nodes.count; i++) {
        const StackNode *node = &tree->nodes.items[i];
        if (!is_used[i])
            continue;
        has_path[node->function] = true;
        BATCH_PUT(&batch, (double)i, node->parent, node->function, node->is_inlined,
                  node->self.weight, known(samples->all.count) ? node->self.count : MISSING,
                  samples->has_visits ? node->visits : MISSING);
    }
    batch_flush(&batch);
    write_thread_times(samples, times, is_used);
    write_rests(samples);
    write_modules(samples);
    return has_path;
}
