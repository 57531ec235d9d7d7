#include "analysis/time/usage.h"

#include "analysis/run_store.h"
#include "base/intern.h"

/* A thread is substantial if it ran for this share of the busiest thread's time. */
#define SUBSTANTIAL_SHARE 0.15

/*
 * These costs are rough. They only have to tell whether page faults or I/O took more of the time.
 */
#define FAULT_SECONDS 1e-6
#define IO_CALL_SECONDS 4e-7
#define IO_BYTE_SECONDS 3e-10

/* Counts that explain less than this share of the system time are ignored. */
#define EXPLAINED_SHARE 0.05

typedef struct {
    TreeUsages trees;
    LIST(ThreadUsage *) threads;
    Interner sampled_ids;
    LIST(const ThreadUsage *) sampled; /* indexed by the numbers of `sampled_ids` */
} Usages;

static void load_trees(Run *run, Usages *usages, Values source)
{
    EACH_ROW (row, run->store,
              "SELECT node, name, cpus, rank, wall_seconds, user_seconds, system_seconds,"
              " ready_seconds, sleeps, preemptions FROM usage AS u"
              " LEFT JOIN node AS n ON n.source = ?1 AND n.id = u.node"
              " WHERE u.source = ?1 ORDER BY u.id",
              source) {
        TreeUsage *tree = NEW(run->pool, TreeUsage);
        tree->node = query_id(&row, 0);
        query_read(&row, 1, run->pool, TEXTS(&tree->host, &tree->cpus),
                   NUMBERS(&tree->rank, &tree->wall, &tree->user, &tree->system, &tree->ready,
                           &tree->sleeps, &tree->preemptions));
        PUSH(run->pool, usages->trees, tree);
    }
}

static void load_threads(Run *run, Usages *usages, Values source)
{
    EACH_ROW (row, run->store,
              "SELECT usage, thread, is_main, cpus, running_seconds, ready_seconds"
              " FROM thread_usage WHERE source = ? ORDER BY id",
              source) {
        size_t index = (size_t)query_id(&row, 0) - 1;
        int64_t sampled = query_id(&row, 1);
        ThreadUsage *thread = NEW(run->pool, ThreadUsage);
        thread->is_main = query_id(&row, 2);
        query_read(&row, 3, run->pool, TEXTS(&thread->cpus),
                   NUMBERS(&thread->running, &thread->ready));
        PUSH(run->pool, usages->threads, thread);
        if (index >= usages->trees.count)
            continue;
        thread->tree = usages->trees.items[index];
        PUSH(run->pool, usages->trees.items[index]->threads, thread);
        if (sampled && intern_is_new(&usages->sampled_ids, KEY(sampled)))
            PUSH(run->pool, usages->sampled, thread);
    }
}

static void load_sleeps(Run *run, Usages *usages, Values source)
{
    EACH_ROW (row, run->store,
              "SELECT thread_usage, call, target, seconds, sightings FROM thread_sleep"
              " WHERE source = ? ORDER BY id",
              source) {
        size_t index = (size_t)query_id(&row, 0) - 1;
        SleepCall call;
        query_read(&row, 1, run->pool, TEXTS(&call.name, &call.target),
                   NUMBERS(&call.seconds, &call.sightings));
        if (index < usages->threads.count)
            PUSH(run->pool, usages->threads.items[index]->sleeps, call);
    }
}

static const void *load_usages(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const Source *source = subject;
    Usages *usages = NEW(run->pool, Usages);
    usages->sampled_ids.pool = run->pool;
    Values values = VALUES(NUMBER(source->id));
    load_trees(run, usages, values);
    load_threads(run, usages, values);
    load_sleeps(run, usages, values);
    return usages;
}

TreeUsages tree_usages(Run *run, const Source *source)
{
    return ((const Usages *)run_memo(run, load_usages, source, 0))->trees;
}

const ThreadUsage *thread_usage(Run *run, const Source *source, int64_t thread)
{
    const Usages *usages = run_memo(run, load_usages, source, 0);
    size_t index = intern_find(&usages->sampled_ids, KEY(thread));
    return index < usages->sampled.count ? usages->sampled.items[index] : NULL;
}

const ThreadUsage *busiest_thread_usage(const TreeUsage *tree)
{
    const ThreadUsage *busiest = NULL;
    EACH (thread, tree->threads)
        if (!busiest || (*thread)->running > known_or(busiest->running, 0))
            busiest = *thread;
    return busiest;
}

bool thread_usage_is_substantial(const ThreadUsage *thread, const ThreadUsage *busiest)
{
    return thread == busiest || thread->running > SUBSTANTIAL_SHARE * busiest->running;
}

WaysIn counted_ways_in(Run *run, const Source *source)
{
    double faults = source_measure(run, source, MEASURE_PAGE_FAULTS) * FAULT_SECONDS;
    double io = source_measure(run, source, MEASURE_IO_CALLS) * IO_CALL_SECONDS +
                source_measure(run, source, MEASURE_IO_BYTES) * IO_BYTE_SECONDS;
    if (!(faults + io > EXPLAINED_SHARE * source_measure(run, source, MEASURE_SYSTEM_SECONDS)))
        return (WaysIn){0};
    return (WaysIn){.faults = faults / (faults + io), .io = io / (faults + io)};
}

const TableSpec usage_table = {
    .name = "usage",
    .help = "what the operating system counted for each rank, or for the whole job",
    .columns =
        (const Column[]){
            {"rank", "Rank", UNIT_RANK},
            {"host", "Host", UNIT_TEXT},
            {"cpus", "CPUs", UNIT_TEXT,
             "The CPUs that it was allowed to use when it started (its affinity)."},
            {"wall_seconds", "Elapsed", UNIT_SECONDS, NULL, FOLD_MAX},
            {"user_seconds", "User", UNIT_SECONDS, NULL, FOLD_SUM},
            {"system_seconds", "System", UNIT_SECONDS, NULL, FOLD_SUM},
            {"ready_seconds", "Without a core", UNIT_SECONDS,
             "The time for which its threads were ready to run, and waited for a CPU.", FOLD_SUM},
            {"page_faults", "Page faults", UNIT_COUNT, NULL, FOLD_SUM},
            {"major_faults", "Major faults", UNIT_COUNT, "The page faults that needed a disk.",
             FOLD_SUM},
            {"sleeps", "Sleeps", UNIT_COUNT, "Voluntary context switches.", FOLD_SUM},
            {"preemptions", "Preemptions", UNIT_COUNT, "Forced context switches.", FOLD_SUM},
            {"read_bytes", "Read", UNIT_BYTES, "The bytes read from files, pipes and sockets.",
             FOLD_SUM},
            {"written_bytes", "Written", UNIT_BYTES,
             "The bytes written to files, pipes and sockets.", FOLD_SUM},
            {"read_calls", "Reads", UNIT_COUNT, NULL, FOLD_SUM},
            {"write_calls", "Writes", UNIT_COUNT, NULL, FOLD_SUM},
            {"storage_read_bytes", "Read from storage", UNIT_BYTES, NULL, FOLD_SUM},
            {"storage_written_bytes", "Written to storage", UNIT_BYTES, NULL, FOLD_SUM},
            {"memory_bytes", "Peak memory", UNIT_BYTES, NULL, FOLD_SUM},
            {"exit_status", "Exit status", UNIT_ID},
            {"signal", "Signal", UNIT_ID, "The signal that killed it."},
            {NULL},
        },
    .needs = "usage",
    .sql =
        "SELECT rank, name, cpus, wall_seconds, user_seconds, system_seconds, ready_seconds,"
        " page_faults, major_faults, sleeps, preemptions, read_bytes, written_bytes, read_calls,"
        " write_calls, storage_read_bytes, storage_written_bytes, memory_bytes, exit_status, signal"
        " FROM usage AS u LEFT JOIN node AS n ON n.source = ?1 AND n.id = u.node"
        " WHERE u.source = ?1 ORDER BY u.id",
};

const TableSpec sleep_calls_table = {
    .name = "sleep_calls",
    .help = "the system calls in which each thread was found asleep",
    .columns =
        (const Column[]){
            {"rank", "Rank", UNIT_RANK},
            {"tid", "Thread", UNIT_ID},
            {"call", "Call", UNIT_CODE},
            {"target", "On", UNIT_TEXT},
            {"seconds", "Asleep", UNIT_SECONDS,
             "The time asleep in it, estimated from how often the thread was found sleeping there.",
             FOLD_SUM},
            {"sightings", "Sightings", UNIT_COUNT, NULL, FOLD_SUM},
            {NULL},
        },
    .needs = "thread_sleep",
    .sql = "SELECT rank, tid, call, target, seconds, sightings FROM thread_sleep AS s"
           " JOIN thread_usage AS t ON t.source = ?1 AND t.id = s.thread_usage"
           " JOIN usage AS u ON u.source = ?1 AND u.id = t.usage"
           " WHERE s.source = ?1 ORDER BY seconds DESC, s.id",
    .is_large = true,
};
