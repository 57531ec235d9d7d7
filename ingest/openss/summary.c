#include "ingest/openss/summary.h"

#include "store/write/calls.h"
#include "store/write/counters.h"
#include "store/write/locations.h"

double summary_figure(const ThreadSummary *thread, const char *key)
{
    EACH (figure, thread->figures)
        if (same(figure->key, key))
            return figure->value;
    return MISSING;
}

/* cbtfsummary leaves out the groups whose time is zero. */
static double seconds_in(const ThreadSummary *thread, const char *key)
{
    return known_or(summary_figure(thread, key), 0);
}

static double rank_of(const ThreadSummary *thread)
{
    double rank = summary_figure(thread, "rank");
    return rank >= 0 ? rank : INFINITY;
}

static int compare_processes(const ThreadSummary *a, const ThreadSummary *b)
{
    int order = COMPARE(rank_of(a), rank_of(b));
    order = order ? order : strverscmp(a->host, b->host);
    return order ? order : COMPARE(summary_figure(a, "pid"), summary_figure(b, "pid"));
}

/* Threads outside OpenMP all have the number 0. The main one lives longest. */
static int by_place(const void *left, const void *right)
{
    const ThreadSummary *a = left, *b = right;
    int order = compare_processes(a, b);
    order = order ? order : COMPARE(seconds_in(a, "tid"), seconds_in(b, "tid"));
    return order
               ? order
               : COMPARE(seconds_in(b, "total_time_seconds"), seconds_in(a, "total_time_seconds"));
}

typedef struct {
    Writer *writer;
    CallWriter *calls;
    CounterWriter *counters;
    size_t threads;
} Job;

static void write_thread(Job *job, const ThreadSummary *thread, int64_t process, bool is_main)
{
    double parts[CATEGORY_COUNT] = {
        [CATEGORY_MPI] = seconds_in(thread, "total_mpi_time_seconds"),
        [CATEGORY_OMP] =
            seconds_in(thread, "barrier_time_seconds") + seconds_in(thread, "idle_time_seconds"),
        [CATEGORY_IO] = seconds_in(thread, "io_total_time_seconds"),
        [CATEGORY_MEMORY] =
            seconds_in(thread, "allocation_time_seconds") + seconds_in(thread, "free_time_seconds"),
    };
    double seconds = seconds_in(thread, "total_time_seconds"), named = 0;
    for (Category category = 0; category < CATEGORY_COUNT; category++)
        named += parts[category];
    parts[CATEGORY_BINARY] = seconds - named; /* below 0 if MPI itself read or allocated */
    size_t id = ++job->threads;
    /* Thread 0 is the idle task in the store, so OpenMP's numbers go up by one. */
    ThreadRow row = thread_row((int64_t)id, process, summary_figure(thread, "tid") + 1);
    row.is_main = is_main;
    row.seconds = row.weight = seconds;
    writer_thread(job->writer, row);
    for (Category category = 0; category < CATEGORY_COUNT; category++)
        if (parts[category] > 0)
            writer_put(job->writer, "category_share(scope, place, category, percent)",
                       VALUES(TEXT("thread"), NUMBER(id), TEXT(category_name(category)),
                              NUMBER(100 * parts[category] / fmax(seconds, named))));
}

static void add_io(Job *job, const ThreadSummary *thread)
{
    double read = seconds_in(thread, "read_time_seconds");
    double written = seconds_in(thread, "write_time_seconds");
    const struct {
        const char *call;
        double seconds, bytes;
    } kinds[] = {
        {"read", read, summary_figure(thread, "read_bytes")},
        {"write", written, summary_figure(thread, "write_bytes")},
        {"other I/O", seconds_in(thread, "io_total_time_seconds") - read - written, MISSING},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].seconds > 0)
            calls_add(job->calls, 0, calls_define(job->calls, kinds[i].call, FAMILY_POSIX), MISSING,
                      kinds[i].seconds, kinds[i].bytes);
}

static void write_counters(Job *job, ThreadSummaries threads, int64_t process, ProcessTime *time)
{
    EACH (thread, threads)
        EACH (counter, thread->counters) {
            int64_t id = counters_named(job->counters, counter->key);
            if (known(counter->value))
                counters_add(job->counters, process,
                             (Count){.counter = id, .value = counter->value});
            if (same(counter->key, "PAPI_FP_OPS"))
                time->flops = add_known(time->flops, counter->value);
        }
    counters_flush(job->counters);
}

/* `threads` are those of one process, the main one first. */
static void write_process(Job *job, ThreadSummaries threads, int64_t number)
{
    const ThreadSummary *first = threads.items;
    int64_t process = calls_begin_rank(job->calls, number);
    ProcessTime time = UNMEASURED_TIME;
    double kibibytes = MISSING;
    EACH (thread, threads) {
        write_thread(job, thread, process, thread == first);
        add_io(job, thread);
        time.wall = fmax(time.wall, summary_figure(thread, "total_time_seconds"));
        time.mpi = fmax(time.mpi, summary_figure(thread, "total_mpi_time_seconds"));
        time.user = add_known(time.user, summary_figure(thread, "utime_seconds"));
        time.system = add_known(time.system, summary_figure(thread, "stime_seconds"));
        kibibytes = fmax(kibibytes, summary_figure(thread, "maxrss_kB"));
    }
    time.mpi = known(rank_of(first)) ? known_or(time.mpi, 0) : MISSING;
    write_counters(job, threads, process, &time);
    calls_add_time(job->calls, 0, time);
    calls_end_rank(job->calls);
    ProcessRow row = process_row(process, rank_of(first));
    row.host = first->host;
    row.pid = summary_figure(first, "pid");
    row.memory_bytes = kibibytes * 1024;
    writer_process(job->writer, row);
}

static void warn_of_gaps(Writer *writer, ThreadSummaries threads)
{
    double ranks = 0, highest = -1;
    EACH (thread, threads)
        if (known(rank_of(thread)) && rank_of(thread) > highest) {
            highest = rank_of(thread);
            ranks++;
        }
    if (ranks <= highest)
        writer_incomplete(
            writer, INCOMPLETE_MISSING_RANKS,
            "%s and the files with it hold %.0f of at least %.0f ranks, and every figure "
            "covers only those. Name the folder that holds all the ranks' folders.",
            threads.items[0].file, ranks, highest + 1);
}

bool summary_write(Writer *writer, ThreadSummaries threads, Error *error)
{
    SORT(threads, by_place);
    Job job = {.writer = writer,
               .calls = calls_new(writer, (int64_t)threads.count, false),
               .counters = counters_new(writer)};
    const ThreadSummary *end = threads.items + threads.count;
    int64_t number = 0;
    for (ThreadSummary *first = threads.items, *next = first; first < end; first = next) {
        while (next < end && compare_processes(first, next) == 0)
            next++;
        if (next < end && known(rank_of(first)) && rank_of(first) == rank_of(next))
            return fail(error,
                        "%s and %s both describe rank %.0f, but of different runs. Give each run "
                        "its own CBTF_CSVDATA_DIR.",
                        first->file, next->file, rank_of(first));
        write_process(&job, (ThreadSummaries){first, (size_t)(next - first)}, number++);
    }
    calls_finish(job.calls);
    counters_finish(job.counters);
    warn_of_gaps(writer, threads);
    writer_flag(writer, MEASURE_LACKS_KERNEL);
    writer_flag(writer, MEASURE_LACKS_LIBRARIES);
    writer->tool = "cbtfsummary";
    writer->app = threads.items[0].program;
    return true;
}
