#include "ingest/perf/sampled_events.h"

#include "ingest/perf/words.h"

#define CLOCKS "cpu-clock|task-clock"
#define CYCLES "cycles|ref-cycles|cpu_clk_unhalted.*"
#define SHORTEST_CLOCK_PERIOD 1e4 /* in nanoseconds: the kernel allows no less */

static Span without_modifiers(Span name)
{
    size_t length = name.length;
    while (length > 0 && strchr("ukhIGHpPSDWeb", name.at[length - 1]))
        length--;
    if (length > 0 && name.at[length - 1] == ':')
        return (Span){name.at, length - 1};
    return length > 0 && name.at[length - 1] == '/' ? (Span){name.at, length} : name;
}

/* "cycles" for cpu-cycles:u, cpu_core/cycles/P and cycles/freq=99/. */
static Span plain_name(Span spelling)
{
    Span name = without_modifiers(spelling), terms = name, unit, first;
    if (span_ends(name, "/") && span_split(&terms, '/', &unit) && span_split(&terms, '/', &first)) {
        bool is_core = span_is(unit, "cpu") || span_starts(unit, "cpu_");
        if (is_core && !span_find(first, "="))
            name = without_modifiers(first);
        else if (span_find(first, "freq=") || span_starts(first, "period=") ||
                 span_starts(first, "call-graph="))
            name = is_core ? name : unit;
    }
    return span_is(name, "cpu-cycles") ? span_of("cycles") : name;
}

/* perf adds the modifier u itself where it may not sample the kernel. */
static bool is_user_only(Span spelling)
{
    size_t length = without_modifiers(spelling).length;
    if (length == spelling.length && span_ends(spelling, "/")) { /* cpu_core/cycles:u/ */
        spelling = span_before(spelling, 1);
        length = span_find(spelling, ":") ? without_modifiers(spelling).length : spelling.length;
    }
    Span modifiers = span_after(spelling, length);
    return span_find(modifiers, "u") && !span_find(modifiers, "k");
}

SampledEvent *event_spelled(SampledEvents *events, Span spelling)
{
    Pool *pool = events->names.pool;
    size_t number = intern(&events->spellings, spelling);
    if (number == events->by_spelling.count) {
        size_t place = intern(&events->names, plain_name(spelling));
        PUSH(pool, events->by_spelling, place);
        if (place == events->all.count)
            PUSH(pool, events->all,
                 (SampledEvent){events->names.keys.items[place].at, MISSING, MISSING, MISSING,
                                MISSING});
        events->all.items[place].sees_kernel |= !is_user_only(spelling);
    }
    return &events->all.items[events->by_spelling.items[number]];
}

static bool is_time(const SampledEvent *event)
{
    return matches_any(event->name, CLOCKS "|" CYCLES);
}

const SampledEvent *main_event(const SampledEvents *events)
{
    return events->main ? &events->all.items[events->main - 1] : NULL;
}

bool event_is_kept(SampledEvents *events, const SampledEvent *event, Samples *samples)
{
    const SampledEvent *current = main_event(events);
    if (event == current)
        return true;
    if (events->wanted ? !span_is(plain_name(span_of(events->wanted)), event->name)
                       : current && (is_time(current) || !is_time(event)))
        return false;
    events->main = (size_t)(event - events->all.items) + 1;
    samples_clear(samples);
    return true;
}

static double seconds_of(const SampledEvent *event)
{
    if (matches_any(event->name, CLOCKS)) {
        /* After `perf record --no-period` the frequency stands where the period should. */
        if (event->has_periods && !event->lacks_periods &&
            !(event->weight < SHORTEST_CLOCK_PERIOD * event->samples))
            return event->weight * 1e-9;
        if (known(event->period))
            return event->samples * event->period * 1e-9;
    }
    return is_time(event) ? ratio(event->samples, event->hertz) : MISSING;
}

SampleUnit main_event_unit(const SampledEvents *events)
{
    const SampledEvent *event = main_event(events);
    return (SampleUnit){event->name[0] ? event->name : NULL,
                        ratio(seconds_of(event), event->weight), !event->name[0] || is_time(event),
                        .lacks_kernel = !event->sees_kernel || event->hides_kernel};
}
