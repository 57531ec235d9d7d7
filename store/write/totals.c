#include "store/write/totals.h"

typedef struct {
    double seconds, process;
} Extreme;

typedef struct {
    CallTime sum;
    double processes, min_count, max_count;
    Extreme least, most;
} CallTotal;

struct Totals {
    Writer *writer;
    Interner call_keys, event_keys;
    LIST(CallTotal) calls;
    LIST(Event) events;
};

Totals *totals_new(Writer *writer)
{
    Totals *totals = NEW(writer->pool, Totals);
    *totals = (Totals){writer, {writer->pool}, {writer->pool}};
    return totals;
}

/*
 * Replaces the extreme if the candidate is beyond it. A tie goes to the lowest process, so the
 * result does not depend on the order in which processes are added.
 */
static void update_extreme(Extreme *extreme, Extreme candidate, bool is_beyond)
{
    bool wins_tie = candidate.seconds == extreme->seconds && candidate.process < extreme->process;
    if (is_beyond || wins_tie || (known(candidate.seconds) && !known(extreme->seconds)))
        *extreme = candidate;
}

void totals_add_call(Totals *totals, int64_t process, const CallTime *time)
{
    const int64_t key[] = {time->region, time->call};
    size_t number = intern(&totals->call_keys, KEY(key));
    if (number == totals->calls.count) {
        CallTime nothing = {time->region, time->call, MISSING, MISSING, MISSING};
        Extreme no_extreme = {MISSING, MISSING};
        PUSH(totals->writer->pool, totals->calls,
             (CallTotal){nothing, 0, MISSING, MISSING, no_extreme, no_extreme});
    }
    CallTotal *total = &totals->calls.items[number];
    total->processes++;
    total->sum.count = add_known(total->sum.count, time->count);
    total->sum.seconds = add_known(total->sum.seconds, time->seconds);
    total->sum.bytes = add_known(total->sum.bytes, time->bytes);
    total->min_count = fmin(total->min_count, time->count);
    total->max_count = fmax(total->max_count, time->count);
    Extreme candidate = {time->seconds, (double)process};
    update_extreme(&total->least, candidate, time->seconds < total->least.seconds);
    update_extreme(&total->most, candidate, time->seconds > total->most.seconds);
}

void totals_add_event(Totals *totals, const Event *event)
{
    const double key[] = {(double)event->region, (double)event->call, known_or(event->bytes, -1)};
    size_t number = intern(&totals->event_keys, KEY(key));
    if (number == totals->events.count) {
        PUSH(totals->writer->pool, totals->events, *event);
        return;
    }
    Event *total = &totals->events.items[number];
    total->calls = add_known(total->calls, event->calls);
    total->seconds = add_known(total->seconds, event->seconds);
    total->min_seconds = fmin(total->min_seconds, event->min_seconds);
    total->max_seconds = fmax(total->max_seconds, event->max_seconds);
}

static void write_calls(const Totals *totals)
{
    Batch rows = batch_new(totals->writer,
                           "call_total(region, call, processes, calls, min_calls, max_calls,"
                           " seconds, bytes, min_seconds, min_process, max_seconds, max_process)");
    EACH (total, totals->calls)
        BATCH_PUT(&rows, (double)total->sum.region, (double)total->sum.call, total->processes,
                  total->sum.count, total->min_count, total->max_count, total->sum.seconds,
                  total->sum.bytes, total->least.seconds, total->least.process, total->most.seconds,
                  total->most.process);
    batch_flush(&rows);
}

static void write_events(const Totals *totals)
{
    Batch rows = batch_new(totals->writer, "event_total(id, region, call, bytes, calls, seconds,"
                                           " min_seconds, max_seconds)");
    double id = 0;
    EACH (total, totals->events)
        BATCH_PUT(&rows, ++id, (double)total->region, (double)total->call, total->bytes,
                  total->calls, total->seconds, total->min_seconds, total->max_seconds);
    batch_flush(&rows);
}

void totals_finish(Totals *totals)
{
    write_calls(totals);
    write_events(totals);
}
