/* Stores the resource usage of each part of a recorded job, and of the job as a whole. */
#include "ingest/record/job.h"
#include "store/write/counters.h"
#include "store/write/locations.h"

typedef struct {
    Writer *writer;
    Interner sampled;         /* the sampled threads, keyed by node and tid */
    LIST(double) sampled_ids; /* their ids in the table `thread`, in the same order */
    size_t threads, sleeps;   /* the numbers of rows written so far */
} UsageWriter;

static void find_sampled(UsageWriter *out)
{
    Writer *writer = out->writer;
    EACH_ROW (row, writer->store,
              "SELECT coalesce(node, 0), tid, t.id FROM thread AS t"
              " JOIN process AS p ON p.source = ?1 AND p.id = t.process WHERE t.source = ?1",
              VALUES(NUMBER(writer->id))) {
        const double key[] = {query_number(&row, 0), query_number(&row, 1)};
        if (intern_is_new(&out->sampled, KEY(key)))
            PUSH(writer->pool, out->sampled_ids, query_number(&row, 2));
    }
}

/*
 * Switch records do not show when a thread is woken, so they count its wait for a core after that
 * as sleep. The kernel's total, `ready`, includes that wait, so the difference is moved from the
 * thread's sleep to its wait.
 */
static void correct_waits(Writer *writer, double thread, double ready)
{
    writer_do(writer,
              "UPDATE thread SET ready_seconds = min(?3, ready_seconds + asleep_seconds),"
              " asleep_seconds = max(ready_seconds + asleep_seconds - ?3, 0)"
              " WHERE source = ?1 AND id = ?2 AND ready_seconds < ?3",
              VALUES(NUMBER(thread), NUMBER(ready)));
}

static void write_thread(UsageWriter *out, size_t usage, double node, const ThreadFacts *thread)
{
    const double key[] = {node, thread->tid};
    size_t sampled = intern_find(&out->sampled, KEY(key));
    double id = sampled < out->sampled_ids.count ? out->sampled_ids.items[sampled] : MISSING;
    correct_waits(out->writer, id, thread->ready_seconds);
    out->threads++;
    writer_put(
        out->writer,
        "thread_usage(id, usage, thread, tid, is_main, cpus, running_seconds, ready_seconds)",
        VALUES(NUMBER(out->threads), NUMBER(usage), NUMBER(id), NUMBER(thread->tid),
               NUMBER(thread->tid == thread->pid), TEXT(thread->cpus),
               NUMBER(thread->running_seconds), NUMBER(thread->ready_seconds)));
    EACH (sleep, thread->sleeps) {
        out->sleeps++;
        writer_put(out->writer, "thread_sleep(id, thread_usage, call, target, seconds, sightings)",
                   VALUES(NUMBER(out->sleeps), NUMBER(out->threads), TEXT(sleep->call),
                          TEXT(sleep->target), NUMBER(sleep->seconds), NUMBER(sleep->sightings)));
    }
}

static void write_part(UsageWriter *out, size_t id, const Facts *facts)
{
    Writer *writer = out->writer;
    const Usage *usage = &facts->usage;
    double node = facts->host ? (double)writer_node(writer, facts->host) : MISSING;
    if (!out->sampled_ids.count) {
        ProcessRow process = process_row((int64_t)id, facts->rank);
        process.host = facts->host;
        process.pid = facts->pid;
        writer_process(writer, process);
    }
    writer_put(writer,
               "usage(id, node, rank, cpus, wall_seconds, user_seconds, system_seconds,"
               " ready_seconds, page_faults, major_faults, sleeps, preemptions, read_bytes,"
               " written_bytes, read_calls, write_calls, storage_read_bytes, storage_written_bytes,"
               " memory_bytes, exit_status, signal)",
               VALUES(NUMBER(id), NUMBER(node), NUMBER(facts->rank), TEXT(facts->cpus),
                      NUMBER(facts->wall_seconds), NUMBER(usage->user_seconds),
                      NUMBER(usage->system_seconds), NUMBER(usage->ready_seconds),
                      NUMBER(usage->page_faults), NUMBER(usage->major_faults),
                      NUMBER(usage->sleeps), NUMBER(usage->preemptions), NUMBER(usage->read_bytes),
                      NUMBER(usage->written_bytes), NUMBER(usage->read_calls),
                      NUMBER(usage->write_calls), NUMBER(usage->storage_read_bytes),
                      NUMBER(usage->storage_written_bytes), NUMBER(usage->memory_bytes),
                      NUMBER(facts->exit_status), NUMBER(facts->signal)));
    EACH (thread, facts->threads)
        write_thread(out, id, known_or(node, 0), thread);
}

/* A sum is missing if any part's figure is. */
static void write_sums(const RecordedJob *job, Writer *writer)
{
    Usage sum = {0};
    double wall = 0;
    EACH (part, job->parts) {
        const Usage *usage = &part->facts.usage;
        wall = fmax(wall, part->facts.wall_seconds);
        sum.user_seconds += usage->user_seconds;
        sum.system_seconds += usage->system_seconds;
        sum.page_faults += usage->page_faults;
        sum.read_calls += usage->read_calls;
        sum.write_calls += usage->write_calls;
        sum.read_bytes += usage->read_bytes;
        sum.written_bytes += usage->written_bytes;
    }
    writer_measure(
        writer, MEASURE_WATCHED_SECONDS,
        store_number(writer->store,
                     "SELECT value FROM measure WHERE source = ? AND key = 'wall_seconds'",
                     VALUES(NUMBER(writer->id))));
    writer_measure(writer, MEASURE_WALL_SECONDS, wall);
    writer_measure(writer, MEASURE_USER_SECONDS, sum.user_seconds);
    writer_measure(writer, MEASURE_SYSTEM_SECONDS, sum.system_seconds);
    writer_measure(writer, MEASURE_PAGE_FAULTS, sum.page_faults);
    writer_measure(writer, MEASURE_IO_CALLS, sum.read_calls + sum.write_calls);
    writer_measure(writer, MEASURE_IO_BYTES, sum.read_bytes + sum.written_bytes);
}

/* Each node counts once, however many ranks it has. */
static void write_given_cores(const RecordedJob *job, Writer *writer)
{
    Interner hosts = {.pool = writer->pool};
    double cpus = 0, cores = 0;
    EACH (part, job->parts) {
        const Facts *facts = &part->facts;
        if (!intern_is_new(&hosts, span_of(facts->host ? facts->host : "")))
            continue;
        cpus += facts->given_cpus;
        cores += ceil(facts->given_cpus / fmax(facts->threads_per_core, 1));
    }
    writer_measure(writer, MEASURE_GIVEN_CPUS, cpus);
    writer_measure(writer, MEASURE_GIVEN_CORES, cores);
}

/*
 * Copies each part's peak memory to its process. The peak covers a whole process tree, so this is
 * done only if every part has just one process.
 */
static void write_memory(Writer *writer)
{
    writer_do(
        writer,
        "WITH peak AS (SELECT rank, memory_bytes FROM usage WHERE source = ?1)"
        " UPDATE process SET memory_bytes = (SELECT memory_bytes FROM peak"
        "  WHERE peak.rank IS process.rank)"
        " WHERE source = ?1"
        "  AND (SELECT count(*) FROM process WHERE source = ?1) = (SELECT count(*) FROM peak)",
        NO_VALUES);
}

/* Stores the sum of each counter that every part has. Its running time is the least of any part. */
static void write_counters(const RecordedJob *job, Writer *writer)
{
    CounterWriter *counters = counters_new(writer);
    EACH (first, job->parts.items[0].facts.counters) {
        CounterNotes notes = {.running_percent = 100, .variation_percent = MISSING};
        double sum = 0;
        size_t parts = 0;
        EACH (part, job->parts)
            EACH (counter, part->facts.counters)
                if (same(counter->event, first->event)) {
                    sum += counter->count;
                    notes.running_percent = fmin(notes.running_percent, counter->running_percent);
                    parts++;
                }
        if (parts == job->parts.count)
            counters_add(
                counters, 0,
                (Count){.counter = counters_define(counters, first->event, &notes), .value = sum});
    }
    counters_finish(counters);
}

void job_write_usage(const RecordedJob *job, Writer *writer)
{
    UsageWriter out = {.writer = writer, .sampled = {.pool = writer->pool}};
    find_sampled(&out);
    for (size_t i = 0; i < job->parts.count; i++)
        write_part(&out, i + 1, &job->parts.items[i].facts);
    write_sums(job, writer);
    write_given_cores(job, writer);
    write_memory(writer);
    write_counters(job, writer);
}
