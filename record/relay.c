#include "record/relay.h"

#include <linux/perf_event.h>

#include "base/text.h"

/* This type of perf record describes an event, and comes before any sample of that event. */
enum { RECORD_HEADER_ATTR = 64 };

enum { STREAM_HEADER_SIZE = 16, COUNTER_SLOTS = 1024 };

/* The stride doubles for each BACKLOG_STEP bytes that `perf script` has yet to read. */
enum { BACKLOG_STEP = 4 << 20, BACKLOG_LIMIT = 32 << 20 };

struct Relay {
    Text bytes;
    size_t consumed, examined; /* offsets into `bytes`; a partial record follows `examined` */
    bool has_header;
    size_t tid_at, period_at; /* offsets in a sample's record; 0 until the event is described */
    uint64_t stride;
    /* the samples seen, indexed by thread id modulo COUNTER_SLOTS */
    uint64_t counters[COUNTER_SLOTS];
    RelayTotals totals;
};

Relay *relay_new(Pool *pool)
{
    Relay *relay = NEW(pool, Relay);
    *relay = (Relay){.bytes = text_new(pool), .stride = 1, .totals.widest_stride = 1};
    /*
     * The counters start at different values. If all started at 0, no thread with fewer samples
     * than the stride would ever keep one.
     */
    for (size_t i = 0; i < COUNTER_SLOTS; i++)
        relay->counters[i] = i;
    return relay;
}

/*
 * Returns the offset in a sample's record that follows these `fields`. The fields come in a fixed
 * order, and each that is present takes eight bytes.
 */
static size_t offset_after(uint64_t sample_type, uint64_t fields)
{
    return sizeof(struct perf_event_header) +
           sizeof(uint64_t) * (size_t)__builtin_popcountll(sample_type & fields);
}

static void learn_layout(Relay *relay, const char *record, size_t size)
{
    const uint64_t before_tid = PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP;
    const uint64_t before_period = before_tid | PERF_SAMPLE_TID | PERF_SAMPLE_TIME |
                                   PERF_SAMPLE_ADDR | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID |
                                   PERF_SAMPLE_CPU;
    size_t at = sizeof(struct perf_event_header) + offsetof(struct perf_event_attr, sample_type);
    uint64_t type = 0;
    if (at + sizeof type <= size)
        memcpy(&type, record + at, sizeof type);
    if (relay->period_at || !(type & PERF_SAMPLE_TID) || !(type & PERF_SAMPLE_PERIOD))
        return;
    relay->tid_at = offset_after(type, before_tid) + sizeof(uint32_t);
    relay->period_at = offset_after(type, before_period);
}

/* Decides whether to keep a sample. A kept sample's period is multiplied by the stride. */
static bool keep_sample(Relay *relay, char *record, size_t size)
{
    uint32_t tid;
    uint64_t period;
    if (!relay->period_at || relay->period_at + sizeof period > size)
        return true;
    memcpy(&tid, record + relay->tid_at, sizeof tid);
    memcpy(&period, record + relay->period_at, sizeof period);
    relay->totals.sampled_seconds += (double)period / 1e9;
    size_t backlog = relay->examined - relay->consumed;
    uint64_t stride = relay->stride
                      << (backlog < BACKLOG_LIMIT ? backlog : BACKLOG_LIMIT) / BACKLOG_STEP;
    if (++relay->counters[tid % COUNTER_SLOTS] % stride)
        return false;
    period *= stride;
    memcpy(record + relay->period_at, &period, sizeof period);
    relay->totals.kept++;
    if (stride > relay->totals.widest_stride)
        relay->totals.widest_stride = stride;
    return true;
}

static void drop_consumed(Relay *relay)
{
    Text *bytes = &relay->bytes;
    if (relay->consumed < bytes->length - relay->consumed)
        return; /* Moving more than is freed would make a long backlog quadratic. */
    memmove(bytes->data, bytes->data + relay->consumed, bytes->length - relay->consumed);
    bytes->length -= relay->consumed;
    relay->examined -= relay->consumed;
    relay->consumed = 0;
}

void relay_add(Relay *relay, Span added)
{
    Text *bytes = &relay->bytes;
    drop_consumed(relay);
    text_add_span(bytes, added);
    if (!relay->has_header && bytes->length < STREAM_HEADER_SIZE)
        return;
    if (!relay->has_header)
        relay->examined = STREAM_HEADER_SIZE;
    relay->has_header = true;

    size_t at = relay->examined;
    for (struct perf_event_header header; at + sizeof header <= bytes->length;) {
        char *record = bytes->data + at;
        memcpy(&header, record, sizeof header);
        size_t size = header.size > sizeof header ? header.size : sizeof header;
        if (at + size > bytes->length)
            break;
        at += size;
        if (header.type == RECORD_HEADER_ATTR)
            learn_layout(relay, record, size);
        if (header.type == PERF_RECORD_SAMPLE && !keep_sample(relay, record, size))
            continue;
        memmove(bytes->data + relay->examined, record, size);
        relay->examined += size;
    }
    memmove(bytes->data + relay->examined, bytes->data + at, bytes->length - at);
    bytes->length -= at - relay->examined;
}

Span relay_ready(const Relay *relay)
{
    return (Span){relay->bytes.data + relay->consumed, relay->examined - relay->consumed};
}

void relay_consume(Relay *relay, size_t count)
{
    relay->consumed += count;
}

bool relay_is_full(const Relay *relay)
{
    return relay_ready(relay).length >= BACKLOG_LIMIT;
}

void relay_set_stride(Relay *relay, uint64_t stride)
{
    relay->stride = stride;
}

RelayTotals relay_totals(const Relay *relay)
{
    return relay->totals;
}
