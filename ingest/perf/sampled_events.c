#include "ingest/perf/sampled_events.h"

#include "store/event_name.h"

#define CLOCKS "cpu-clock|task-clock"
#define CYCLES "cycles|ref-cycles|cpu_clk_unhalted.*|pm_cyc|pm_run_cyc|sf_cycles_basic*"
#define SHORTEST_CLOCK_PERIOD 1e4 /* in nanoseconds: the kernel allows no less */

/*
 * Normalises an event's name, so that cpu-cycles:u, cycles/freq=99/ and cpu_core/cycles/P all
 * become "cycles".
 */
static Span plain_name(Pool *pool, EventName name)
{
    if (!is_core_pmu(name.pmu) || strchr(name.event, '='))
        return span_of(pool_printf(pool, "%s/%s/", name.pmu[0] ? name.pmu : "cpu", name.event));
    return span_of(matches_any(name.event, "cpu[-_]cycles") ? "cycles" : name.event);
}

static SampledEvent new_event(const char *name)
{
    return (SampledEvent){.name = name,
                          .samples = MISSING,
                          .weight = MISSING,
                          .hertz = MISSING,
                          .period = MISSING,
                          .is_time = matches_any(name, CLOCKS "|" CYCLES),
                          .is_clock = matches_any(name, CLOCKS),
                          .is_off_cpu = same(name, OFF_CPU_EVENT)};
}

SampledEvent *event_spelled(SampledEvents *events, Span spelling)
{
    Pool *pool = events->names.pool;
    /* Most recordings have one event, and this is called for every sample. */
    if (events->by_spelling.count && span_equals(spelling, events->spellings.keys.items[0]))
        return events->all.items;
    size_t number = intern(&events->spellings, spelling);
    if (number == events->by_spelling.count) {
        EventName name = event_name(pool, span_copy(pool, spelling));
        size_t index = intern(&events->names, plain_name(pool, name));
        PUSH(pool, events->by_spelling, index);
        if (index == events->all.count)
            PUSH(pool, events->all, new_event(events->names.keys.items[index].at));
        /* perf adds the modifier u itself where it may not sample the kernel. */
        events->all.items[index].by_name.kernel |= name.levels[0] != 'u';
        events->all.items[index].by_name.user |= name.levels[0] != 'k';
    }
    return &events->all.items[events->by_spelling.items[number]];
}

Levels event_levels(const SampledEvent *event)
{
    bool has_header = event->by_header.user || event->by_header.kernel;
    return (Levels){.user = event->by_name.user && (event->by_header.user || !has_header),
                    .kernel = event->by_name.kernel && (event->by_header.kernel || !has_header)};
}

const SampledEvent *main_event(const SampledEvents *events)
{
    return events->main ? &events->all.items[events->main - 1] : NULL;
}

static bool is_wanted(SampledEvents *events, const SampledEvent *event)
{
    Pool *pool = events->names.pool;
    if (!events->wanted_name.at)
        events->wanted_name = plain_name(pool, event_name(pool, events->wanted));
    return span_is(events->wanted_name, event->name);
}

bool event_is_kept(SampledEvents *events, const SampledEvent *event, Samples *samples)
{
    const SampledEvent *current = main_event(events);
    if (event == current)
        return true;
    if (events->wanted ? !is_wanted(events, event)
                       : current && (current->is_time || !event->is_time))
        return false;
    events->main = (size_t)(event - events->all.items) + 1;
    samples_clear(samples);
    return true;
}

double clock_seconds(const SampledEvent *event, double period)
{
    if (!event->is_clock)
        return 0;
    if (!event->lacks_periods && period >= SHORTEST_CLOCK_PERIOD)
        return period * 1e-9;
    return known_or(event->period * 1e-9, known_or(ratio(1, event->hertz), 0));
}

static double seconds_of(const SampledEvent *event)
{
    if (event->is_clock) {
        /* After `perf record --no-period` the frequency stands where the period should. */
        if (event->has_periods && !event->lacks_periods &&
            !(event->weight < SHORTEST_CLOCK_PERIOD * event->samples))
            return event->weight * 1e-9;
        if (known(event->period))
            return event->samples * event->period * 1e-9;
    }
    return event->is_time ? ratio(event->samples, event->hertz) : MISSING;
}

SampleUnit main_event_unit(const SampledEvents *events)
{
    const SampledEvent *event = main_event(events);
    Levels levels = event_levels(event);
    /*
     * If the kernel is sampled but hidden from the stacks, its time counts for its callers, and so
     * does not show as gaps between samples.
     */
    bool counts_kernel_for_callers = levels.kernel && event->hides_kernel;
    return (SampleUnit){.event = event->name[0] ? event->name : NULL,
                        .seconds_per_weight = ratio(seconds_of(event), event->weight),
                        .is_time = !event->name[0] || event->is_time,
                        .is_clock = event->is_clock && !counts_kernel_for_callers,
                        .is_cycles = event->is_time && !event->is_clock,
                        .is_sleep = event->is_off_cpu,
                        .lacks_kernel = !levels.kernel || event->hides_kernel};
}
