#include "store/write/samples/profile.h"
#include "store/write/samples/symbol.h"

void samples_set_filter(Samples *samples, SampleFilter filter)
{
    samples->filter = (FilterState){.wanted = filter, .is_set = true};
}

static ThreadPassage *passage_of(Samples *samples, uint32_t thread)
{
    while (samples->filter.passages.count <= thread)
        PUSH(samples->pool, samples->filter.passages, (ThreadPassage){0});
    return &samples->filter.passages.items[thread];
}

/*
 * Starts a thread at the beginning of the time range. A thread that exits leaves no record of doing
 * so. It is therefore known to have been alive then only once it is seen again, which is when this
 * is called.
 */
static void enter(Samples *samples, uint32_t thread, ThreadPassage *passage)
{
    double from = samples->filter.wanted.from;
    passage->has_entered = true;
    if (!passage->was_seen_before)
        return;
    schedule_begin(&samples->threads.items[thread].schedule, from);
    if (passage->last_switch.thread) {
        passage->last_switch.time = from;
        record_switch(samples, &passage->last_switch);
    }
}

static void leave(Samples *samples, uint32_t thread, ThreadPassage *passage)
{
    ThreadSchedule *schedule = &samples->threads.items[thread].schedule;
    passage->has_left = true;
    if (schedule->is_seen)
        record_unsampled(samples, thread, schedule_end(schedule, samples->filter.wanted.to),
                         schedule->sampled_path);
}

bool filter_admits_time(Samples *samples, uint32_t thread, double time)
{
    const SampleFilter *wanted = &samples->filter.wanted;
    ThreadPassage *passage = passage_of(samples, thread);
    if (!known(time))
        return true;
    if (time < wanted->from && wanted->from > 0) {
        passage->was_seen_before = true;
        return false;
    }
    slices_cover(&samples->slices, wanted->from);
    slices_cover(&samples->slices, fmin(time, wanted->to));
    /*
     * The time between samples has no call stack, so it cannot be assigned to the functions in
     * focus.
     */
    bool follows_thread = thread && !has_focus(samples);
    if (follows_thread && !passage->has_entered)
        enter(samples, thread, passage);
    if (follows_thread && time >= wanted->to && !passage->has_left)
        leave(samples, thread, passage);
    return time < wanted->to;
}

bool filter_cuts_time(const Samples *samples)
{
    return samples->filter.wanted.from > 0 || isfinite(samples->filter.wanted.to);
}

bool filter_admits_switch(Samples *samples, const ThreadSwitch *change)
{
    if (change->time < samples->filter.wanted.from)
        passage_of(samples, change->thread)->last_switch = *change;
    return filter_admits_time(samples, change->thread, change->time) && !has_focus(samples);
}

static bool is_wanted(const Samples *samples, const SampledFunction *function)
{
    const SampleFilter *wanted = &samples->filter.wanted;
    return function->symbol &&
           (wanted->is_in_focus(wanted->context, function->symbol) ||
            wanted->is_in_focus(wanted->context, readable_name(samples->pool, function->symbol)));
}

/* A path comes after its parent, so one pass over the new paths decides all of them. */
bool filter_admits_path(Samples *samples, uint32_t path)
{
    FilterState *filter = &samples->filter;
    const StackTree *tree = &samples->tree;
    if (!has_focus(samples))
        return true;
    for (size_t i = filter->functions_in_focus.count; i < tree->functions.count; i++)
        PUSH(samples->pool, filter->functions_in_focus,
             is_wanted(samples, &tree->functions.items[i]));
    for (size_t i = filter->paths_in_focus.count; i <= path; i++) {
        const StackNode *node = &tree->nodes.items[i];
        bool is_in_focus = i > 0 && (filter->paths_in_focus.items[node->parent] ||
                                     filter->functions_in_focus.items[node->function]);
        PUSH(samples->pool, filter->paths_in_focus, is_in_focus);
    }
    return filter->paths_in_focus.items[path];
}
