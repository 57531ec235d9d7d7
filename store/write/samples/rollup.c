#include "store/write/samples/profile.h"

void samples_set_spread(Samples *samples, uint32_t frame, ThreadSpread spread)
{
    samples->tree.functions.items[frame_function(frame)].spread = spread;
}

uint32_t samples_path(Samples *samples, const Sample *sample)
{
    uint32_t path = path_of(samples, sample);
    samples->tree.nodes.items[path].is_kept = true;
    return path;
}

unsigned samples_path_kind(const Samples *samples, uint32_t path)
{
    return stack_group(&samples->tree.nodes.items[path].class);
}

void samples_add_rest(Samples *samples, uint32_t thread, uint32_t example, double weight)
{
    Amount amount = {.weight = weight, .count = MISSING};
    amount_add(&samples->threads.items[thread].amount, amount);
    PUSH(samples->pool, samples->rests,
         (WeightEntry){.key = key_pair(thread, example), .amount = amount});
}

void samples_keep_thread(Samples *samples, uint32_t thread)
{
    samples->threads.items[thread].is_sampled = true;
}

static void write_spread(const Samples *samples, size_t id, const ThreadSpread *spread)
{
    double seconds = samples->unit.seconds_per_weight;
    writer_do(samples->writer,
              "UPDATE function SET threads = ?3, min_seconds = ?4, max_seconds = ?5,"
              " mean_seconds = self_percent * ?6, deviation_percent = ?7"
              " WHERE source = ?1 AND id = ?2",
              VALUES(NUMBER(id), NUMBER(spread->count), NUMBER(spread->least * seconds),
                     NUMBER(spread->most * seconds),
                     NUMBER(samples->whole * seconds / 100 / spread->count),
                     NUMBER(spread_deviation(spread))));
}

void write_stated_figures(const Samples *samples)
{
    for (size_t id = 1; id < samples->tree.functions.count; id++) {
        const SampledFunction *function = &samples->tree.functions.items[id];
        if (function->spread.count > 0)
            write_spread(samples, id, &function->spread);
        if (function->location || (samples->has_stacks && known(function->total)))
            writer_do(samples->writer,
                      "UPDATE function SET location = ?3, total_percent = ifnull(?4, total_percent)"
                      " WHERE source = ?1 AND id = ?2",
                      VALUES(NUMBER(id), TEXT(function->location),
                             NUMBER(100 * ratio(function->total, samples->whole))));
    }
    /* Code that was not instrumented has time but no visits, which were then not counted. */
    if (samples->has_visits)
        writer_do(samples->writer,
                  "UPDATE function SET visits = NULL WHERE source = ?1 AND visits = 0", NO_VALUES);
}
