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
