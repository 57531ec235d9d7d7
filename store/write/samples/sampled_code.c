#include "store/write/samples/sampled_code.h"

#include "store/write/samples/profile.h"

void record_sites(Samples *samples, const Sample *sample)
{
    Sites *sites = &samples->sites;
    bool is_leaf = false;
    sites->scratch.count = 0;
    for (size_t i = 0; i < sample->depth; i++) {
        uint32_t id = frame_function(sample->frames[i]);
        const SampledFunction *function = &samples->tree.functions.items[id];
        FramePlace place = sample->places[i];
        if (!is_application(function->kind) || !function->module)
            continue;
        Site site = {.function = id};
        if (function->symbol) {
            /*
             * A caller's address is the return address, which lies just after the call instruction.
             */
            uint32_t behind = i ? 2 : 1;
            if (place.offset < behind)
                continue;
            site = (Site){.function = id, .start = place.start, .offset = place.offset - behind};
        }
        is_leaf |= i == 0;
        PUSH(sites->pool, sites->scratch, site);
    }
    sites_add(sites, sample->thread, is_leaf, sample->weight);
}

Sites *samples_sites(Samples *samples)
{
    return &samples->sites;
}

SampledCode samples_code(const Samples *samples, uint32_t function)
{
    const StackTree *tree = &samples->tree;
    const SampledFunction *sampled = &tree->functions.items[function];
    const SampledModule *module =
        &tree->modules.items[intern_find(&tree->module_names, span_of(sampled->module))];
    return (SampledCode){.module = module->name,
                         .symbol = sampled->symbol,
                         .path = module->path,
                         .build_id = module->build_id};
}

SampleScale samples_scale(const Samples *samples)
{
    return (SampleScale){.whole = known_or(samples->whole, samples->all.weight),
                         .longest_thread = longest_weight(samples),
                         .seconds_per_weight = samples->unit.seconds_per_weight,
                         .has_stacks = samples->has_stacks,
                         .has_lines = samples->lines.count > 1};
}

double samples_thread_weight(const Samples *samples, uint32_t thread)
{
    return samples->threads.items[thread].amount.weight;
}
