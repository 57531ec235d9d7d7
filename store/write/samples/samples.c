#include "store/write/samples/profile.h"

/*
 * A profile with this many sampled addresses is so flat that further addresses would be of no use.
 */
enum { ADDRESS_LIMIT = 1 << 20 };

/* Threads without samples get rows if together they ran for at least this share of the run. */
#define KEPT_SHARE 0.02

Samples *samples_new(Writer *writer)
{
    Pool *pool = writer->pool;
    Samples *samples = NEW(pool, Samples);
    *samples = (Samples){.writer = writer,
                         .pool = pool,
                         .tree = tree_new(pool),
                         .names = {pool},
                         .thread_keys = {pool},
                         .line_keys = {pool},
                         .host_keys = {pool},
                         .asleep = {pool}};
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
    samples->slices = slices_new(samples->pool);
    EACH (thread, samples->threads) {
        if (thread->schedule.has_switches) {
            slices_cover(&samples->slices, thread->schedule.first);
            slices_cover(&samples->slices, thread->schedule.last);
        } else {
            thread->schedule = (ThreadSchedule){0};
        }
        thread->amount = (Amount){0};
        thread->is_sampled = false;
        thread->schedule.sampled_path = 0;
    }
    samples->by_thread = samples->visits = samples->gaps = samples->by_cpu = samples->by_line =
        samples->by_address = (WeightMap){samples->pool};
    samples->sites = sites_new(samples->pool);
    samples->all = (Amount){0};
    samples->whole = MISSING;
    samples->one_frame_weight = 0;
    samples->has_stacks = samples->has_cut_stacks = false;
}

void samples_forget_times(Samples *samples)
{
    samples->slices = slices_new(samples->pool);
    EACH (thread, samples->threads)
        thread->schedule = (ThreadSchedule){0};
    samples->hosts.count = 0;
    samples->gaps = (WeightMap){samples->pool};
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

uint32_t path_of(Samples *samples, const Sample *sample)
{
    size_t depth = sample->depth < STACK_DEPTH_LIMIT ? sample->depth : STACK_DEPTH_LIMIT;
    samples->has_cut_stacks |= depth < sample->depth;
    samples->has_stacks |= depth > 1;
    return sample->path ? sample->path : tree_node(&samples->tree, sample->frames, depth);
}

/*
 * Splits the time between two samples equally between their call paths, because either may show
 * what the thread was doing.
 */
static void share_between(WeightMap *map, uint32_t thread, const uint32_t paths[2], double seconds)
{
    for (size_t i = 0; i < 2 && seconds > 0; i++)
        weight_map_add(map, key_pair(thread, paths[i]), (Amount){seconds / 2});
}

void record_unsampled(Samples *samples, uint32_t thread, Unsampled between, uint32_t path)
{
    const uint32_t paths[] = {between.path_before ? between.path_before : path, path};
    if (!path)
        return;
    share_between(&samples->asleep, thread, paths, between.asleep);
    share_between(&samples->gaps, thread, paths, between.gap);
}

static void add_to_thread(Samples *samples, const Sample *sample, uint32_t path)
{
    SampledThread *thread = &samples->threads.items[sample->thread];
    Amount amount = {sample->weight, sample->count};
    thread->is_sampled = true;
    amount_add(&thread->amount, amount);
    weight_map_add(&samples->by_thread, key_pair(sample->thread, path), amount);
    if (sample->visits > 0)
        weight_map_add(&samples->visits, key_pair(sample->thread, path), (Amount){sample->visits});
    if (sample->cpu)
        weight_map_add(&samples->by_cpu, key_pair(sample->thread, sample->cpu - 1), amount);
    if (!known(sample->time))
        return;
    samples->last_seen = sample->thread;
    if (has_focus(samples)) /* A gap may just be time in code outside the focus. */
        schedule_see(&thread->schedule, sample->time);
    else
        record_unsampled(samples, sample->thread, schedule_sample(&thread->schedule, sample, path),
                         path);
}

uint32_t samples_add(Samples *samples, const Sample *sample)
{
    if (samples->filter.is_set && !filter_admits_time(samples, sample->thread, sample->time))
        return 0;
    Amount amount = {sample->weight, sample->count};
    uint32_t path = path_of(samples, sample);
    if (samples->filter.is_set && !filter_admits_path(samples, path))
        return 0;
    StackNode *node = &samples->tree.nodes.items[path];
    amount_add(&node->self, amount);
    amount_add(&samples->all, amount);
    node->visits += sample->visits;
    samples->has_visits |= sample->visits > 0;
    samples->one_frame_weight += sample->depth > 1 ? 0 : amount.weight;
    if (sample->thread)
        add_to_thread(samples, sample, path);
    if (sample->line)
        weight_map_add(&samples->by_line, key_pair(node->owner, sample->line), amount);
    if (sample->offset && samples->by_address.count < ADDRESS_LIMIT)
        weight_map_add(&samples->by_address, key_pair(node->owner, sample->offset - 1), amount);
    if (sample->places)
        record_sites(samples, sample);
    if (known(sample->time))
        slices_add(&samples->slices, sample->time,
                   (SliceKey){sample->thread, node->owner, stack_group(&node->class)}, amount);
    return path;
}

void samples_prefetch_path(const Samples *samples, uint32_t path)
{
    const StackNode *node = &samples->tree.nodes.items[path];
    __builtin_prefetch(&node->owner);
    __builtin_prefetch(&node->visits);
}

void samples_add_sleep(Samples *samples, const Sample *sample)
{
    if (!sample->thread || !(sample->weight > 0))
        return;
    uint32_t path = path_of(samples, sample);
    if (samples->filter.is_set && (filter_cuts_time(samples) || !filter_admits_path(samples, path)))
        return;
    samples->tree.nodes.items[path].has_sampled_sleep = samples->has_sampled_sleeps = true;
    samples->threads.items[sample->thread].is_sampled = true;
    samples->threads.items[sample->thread].sampled_sleep += sample->weight;
    weight_map_add(&samples->by_thread, key_pair(sample->thread, path), (Amount){0});
    weight_map_add(&samples->asleep, key_pair(sample->thread, path), (Amount){sample->weight});
}

static Occupancy *occupancy_of(Samples *samples, const char *host)
{
    size_t number = intern(&samples->host_keys, span_of(host ? host : ""));
    if (number == samples->hosts.count)
        PUSH(samples->pool, samples->hosts, (SampledHost){host, occupancy_new(samples->pool)});
    return samples->hosts.items[number].occupancy;
}

void record_switch(Samples *samples, const ThreadSwitch *change)
{
    SampledThread *thread = &samples->threads.items[change->thread];
    if (!thread->schedule.occupancy) {
        thread->schedule.occupancy = occupancy_of(samples, thread->key.host);
        thread->schedule.clock_origin = samples->clock_origin;
    }
    samples->threads.items[samples->last_seen].schedule.followed_at = change->time;
    samples->last_seen = change->thread;
    schedule_switch(&thread->schedule, change);
    slices_cover(&samples->slices, change->time);
}

void samples_add_switch(Samples *samples, const ThreadSwitch *change)
{
    if (change->thread && samples->threads.items[change->thread].key.tid != IDLE_TASK &&
        (!samples->filter.is_set || filter_admits_switch(samples, change)))
        record_switch(samples, change);
}

void samples_set_clock(Samples *samples, double origin)
{
    samples->clock_origin = origin;
    samples->last_seen = 0;
}

void samples_identify_module(Samples *samples, Span path, Span build_id)
{
    SampledModule *module = tree_module(&samples->tree, path);
    if (!module->build_id)
        module->build_id = span_copy(samples->pool, build_id);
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

SampleTotals samples_totals(const Samples *samples)
{
    return (SampleTotals){.weight = samples->all.weight, .count = samples->all.count};
}

void samples_set_whole(Samples *samples, double weight)
{
    samples->whole = weight;
}

/* Returns the heaviest call path of each stack_group(). */
static const uint32_t *example_paths(const Samples *samples)
{
    const StackNode *nodes = samples->tree.nodes.items;
    uint32_t *examples = NEW_ARRAY(samples->pool, uint32_t, STACK_GROUP_COUNT);
    for (uint32_t i = 1; i < samples->tree.nodes.count; i++) {
        uint32_t *example = &examples[stack_group(&nodes[i].class)];
        if (nodes[i].self.weight > nodes[*example].self.weight)
            *example = i;
    }
    return examples;
}

/*
 * Chooses the threads that get rows. Threads without samples matter only if they ran for long in
 * total, as thousands of short processes can, or if the profile has nothing but their switches.
 */
static void choose_threads(Samples *samples)
{
    double unsampled = 0, least = KEPT_SHARE * (samples->slices.last - samples->slices.first);
    EACH (thread, samples->threads) {
        schedule_finish(&thread->schedule);
        unsampled += thread->is_sampled ? 0 : thread->schedule.running;
    }
    EACH (thread, samples->threads)
        thread->is_kept =
            thread->is_sampled || (unsampled > least && thread->schedule.running > 0) ||
            (!samples->all.count && !samples->filter.is_set && thread->schedule.has_switches);
}

void samples_finish(Samples *samples, SampleUnit unit)
{
    samples->unit = unit;
    samples->whole = known_or(samples->whole, samples->all.weight);
    choose_threads(samples);
    settle_seconds(samples);
    WeightEntries times = weight_map_take(&samples->by_thread);
    write_threads(samples, times);
    const bool *is_hot = write_functions(samples, times, write_call_paths(samples, times));
    slices_write(&samples->slices, samples->writer, is_hot, example_paths(samples));
    write_measures(samples);
    if (unit.event)
        writer_put(samples->writer, "sampled_event(id, name, is_main, samples, weight)",
                   VALUES(NUMBER(1), TEXT(unit.event), NUMBER(1), NUMBER(samples->all.count),
                          NUMBER(unit.is_share ? MISSING : samples->whole)));
    if (samples->has_cut_stacks)
        writer_warn(samples->writer, "deep-stacks",
                    "Some call stacks are deeper than the limit of %d frames, and lost their "
                    "outermost callers.",
                    STACK_DEPTH_LIMIT);
}
