#include "store/write/calls.h"

#include "store/write/gpu.h"
#include "store/write/totals.h"
#include "store/write/traffic.h"

typedef struct {
    CallFamily family;
    CallRole role;
} Call;

typedef struct {
    int64_t region;
    ProcessTime time;
} RegionTime;

struct CallWriter {
    Writer *writer;
    bool keep_events, has_io;
    Interner names;
    LIST(Call) calls; /* indexed by the number in `names` */
    Totals *totals;
    Traffic *traffic;
    Batch time_rows, call_rows, event_rows;
    double events;

    /* The current rank and its pending rows. */
    int64_t rank;
    LIST(RegionTime) times;
    LIST(CallTime) call_times;
};

static int64_t process_of(int64_t rank)
{
    return rank + 1;
}

CallWriter *calls_new(Writer *writer, int64_t ranks, bool keep_events)
{
    CallWriter *calls = NEW(writer->pool, CallWriter);
    calls->writer = writer;
    calls->keep_events = keep_events;
    calls->names = (Interner){writer->pool};
    calls->totals = totals_new(writer);
    calls->traffic = traffic_new(writer, ranks);
    calls->time_rows =
        batch_new(writer, "process_time(region, process, entries, wall_seconds,"
                          " user_seconds, system_seconds, mpi_seconds, io_seconds, flops)");
    calls->call_rows = batch_new(writer, "call_time(region, call, process, calls, seconds, bytes)");
    calls->event_rows = batch_new(writer, "event(id, process, region, call, bytes, peer, calls,"
                                          " seconds, min_seconds, max_seconds)");
    return calls;
}

int64_t calls_define(CallWriter *calls, const char *name, CallFamily family)
{
    size_t id = intern(&calls->names, span_of(name)) + 1;
    if (id > calls->calls.count) {
        CallRole role = call_role(name, family);
        PUSH(calls->writer->pool, calls->calls, (Call){family, role});
        calls->has_io |= family == FAMILY_POSIX || family == FAMILY_MPIIO;
        writer_put(
            calls->writer, "call(id, name, family, role)",
            VALUES(NUMBER(id), TEXT(name), TEXT(family_name(family)), TEXT(role_name(role))));
    }
    return (int64_t)id;
}

void calls_watch_io(CallWriter *calls)
{
    calls->has_io = true;
}

CallRole calls_role(const CallWriter *calls, int64_t call)
{
    return calls->calls.items[call - 1].role;
}

int64_t calls_begin_rank(CallWriter *calls, int64_t rank)
{
    calls->rank = rank;
    calls->times.count = calls->call_times.count = 0;
    return process_of(rank);
}

void calls_add_time(CallWriter *calls, int64_t region, ProcessTime time)
{
    PUSH(calls->writer->pool, calls->times, (RegionTime){region, time});
}

void calls_add(CallWriter *calls, int64_t region, int64_t call, double count, double seconds,
               double bytes)
{
    PUSH(calls->writer->pool, calls->call_times, (CallTime){region, call, count, seconds, bytes});
}

void calls_add_event(CallWriter *calls, const Event *event)
{
    totals_add_event(calls->totals, event);
    traffic_add(calls->traffic, calls->rank, calls_role(calls, event->call), event);
    if (calls->keep_events)
        BATCH_PUT(&calls->event_rows, ++calls->events, (double)process_of(calls->rank),
                  (double)event->region, (double)event->call, event->bytes, event->peer,
                  event->calls, event->seconds, event->min_seconds, event->max_seconds);
}

static int by_region_and_call(const void *left, const void *right)
{
    const CallTime *a = left, *b = right;
    return a->region != b->region ? COMPARE(a->region, b->region) : COMPARE(a->call, b->call);
}

static int by_region(const void *left, const void *right)
{
    return COMPARE(((const RegionTime *)left)->region, ((const RegionTime *)right)->region);
}

/*
 * Writes the calls of one region, which start at `*at`, and returns its I/O time. MPI-IO makes
 * POSIX calls that may be logged too, so the I/O time is the larger of the two totals and not their
 * sum.
 */
static double write_calls(CallWriter *calls, int64_t region, size_t *at)
{
    const CallTime *items = calls->call_times.items;
    double by_family[FAMILY_OTHER + 1] = {0};
    while (*at < calls->call_times.count && items[*at].region <= region) {
        CallTime sum = items[(*at)++];
        for (; *at < calls->call_times.count && !by_region_and_call(&sum, &items[*at]); ++*at) {
            sum.count = add_known(sum.count, items[*at].count);
            sum.seconds = add_known(sum.seconds, items[*at].seconds);
            sum.bytes = add_known(sum.bytes, items[*at].bytes);
        }
        by_family[calls->calls.items[sum.call - 1].family] += known_or(sum.seconds, 0);
        totals_add_call(calls->totals, process_of(calls->rank), &sum);
        BATCH_PUT(&calls->call_rows, (double)sum.region, (double)sum.call,
                  (double)process_of(calls->rank), sum.count, sum.seconds, sum.bytes);
    }
    return fmax(by_family[FAMILY_POSIX], by_family[FAMILY_MPIIO]);
}

static ProcessTime add_times(ProcessTime a, ProcessTime b)
{
    return (ProcessTime){add_known(a.entries, b.entries), add_known(a.wall, b.wall),
                         add_known(a.user, b.user),       add_known(a.system, b.system),
                         add_known(a.mpi, b.mpi),         add_known(a.flops, b.flops)};
}

void calls_end_rank(CallWriter *calls)
{
    SORT(calls->times, by_region);
    SORT(calls->call_times, by_region_and_call);
    size_t call_at = 0;
    for (size_t at = 0; at < calls->times.count;) {
        int64_t region = calls->times.items[at].region;
        ProcessTime sum = UNMEASURED_TIME;
        for (; at < calls->times.count && calls->times.items[at].region == region; at++)
            sum = add_times(sum, calls->times.items[at].time);
        double io = write_calls(calls, region, &call_at);
        BATCH_PUT(&calls->time_rows, (double)region, (double)process_of(calls->rank), sum.entries,
                  sum.wall, sum.user, sum.system, sum.mpi, io, sum.flops);
    }
    write_calls(calls, INT64_MAX, &call_at);
    traffic_end_rank(calls->traffic, calls->rank);
}

static void flush(CallWriter *calls)
{
    batch_flush(&calls->time_rows);
    batch_flush(&calls->call_rows);
    batch_flush(&calls->event_rows);
}

#define OF_PROCESS                                                                        \
    " WHERE source = ?1 AND region IN (SELECT region FROM region_part WHERE source = ?1)" \
    " AND process = ?2"

int64_t calls_copy_rank(CallWriter *calls, int64_t original, int64_t rank)
{
    Store *store = calls->writer->store;
    Values place = VALUES(NUMBER(calls->writer->id), NUMBER(process_of(original)));
    flush(calls);
    int64_t process = calls_begin_rank(calls, rank);
    EACH_ROW (row, store,
              "SELECT region, entries, wall_seconds, user_seconds, system_seconds, mpi_seconds,"
              " flops FROM process_time" OF_PROCESS,
              place)
        calls_add_time(calls, query_id(&row, 0),
                       (ProcessTime){query_number(&row, 1), query_number(&row, 2),
                                     query_number(&row, 3), query_number(&row, 4),
                                     query_number(&row, 5), query_number(&row, 6)});
    EACH_ROW (row, store,
              "SELECT region, call, calls, seconds, bytes FROM call_time" OF_PROCESS
              " AND call IN (SELECT id FROM call WHERE source = ?1)",
              place)
        calls_add(calls, query_id(&row, 0), query_id(&row, 1), query_number(&row, 2),
                  query_number(&row, 3), query_number(&row, 4));
    calls_end_rank(calls);
    return process;
}

void calls_finish(CallWriter *calls)
{
    flush(calls);
    totals_finish(calls->totals);
    traffic_finish(calls->traffic);
    gpu_write_from_calls(calls->writer);
    /* If the tool did not monitor I/O, the I/O time is unknown rather than zero. */
    if (!calls->has_io)
        writer_do(calls->writer, "UPDATE process_time SET io_seconds = NULL WHERE source = ?1",
                  NO_VALUES);
    writer_measure(calls->writer, MEASURE_WALL_SECONDS,
                   store_number(calls->writer->store,
                                "SELECT max(wall_seconds) FROM process_time"
                                " WHERE source = ? AND region = 0",
                                VALUES(NUMBER(calls->writer->id))));
}
