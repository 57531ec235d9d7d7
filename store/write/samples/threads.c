/* Where the samples were taken: nodes, processes and threads, and the CPUs that they ran on. */
#include "store/write/samples/processes.h"

static void write_thread(const Samples *samples, const SampledThread *thread, size_t process,
                         bool is_main)
{
    const ThreadSchedule *schedule = &thread->schedule;
    /* Adding one of these makes a figure missing where it was not measured. */
    double timed = schedule->is_seen ? 0 : MISSING;
    double switched = schedule->has_switches ? 0 : MISSING;
    double gapped = schedule->has_switches || !schedule->gaps ? MISSING : 0;
    writer_put(
        samples->writer,
        "thread(id, process, tid, name, is_main, seconds, weight, samples, first_seconds,"
        " last_seconds, running_seconds, ready_seconds, asleep_seconds, sleeps, preemptions,"
        " gaps, whole_gaps, single_gaps, long_gap_seconds, sleep_intervals)",
        VALUES(NUMBER(thread - samples->threads.items), NUMBER(process), NUMBER(thread->key.tid),
               TEXT(thread->name), NUMBER(is_main),
               NUMBER(thread->amount.weight * samples->unit.seconds_per_weight),
               NUMBER(thread->amount.weight), NUMBER(thread->amount.count),
               NUMBER(timed + schedule->first - samples->slices.first),
               NUMBER(timed + schedule->last - samples->slices.first),
               NUMBER(switched + schedule->running), NUMBER(switched + schedule->ready),
               NUMBER(switched + schedule->asleep), NUMBER(switched + schedule->sleeps),
               NUMBER(switched + schedule->preemptions), NUMBER(gapped + schedule->gaps),
               NUMBER(gapped + schedule->whole_gaps), NUMBER(gapped + schedule->single_gaps),
               NUMBER(gapped + schedule->long_gap_seconds),
               NUMBER(ratio(schedule->idle_sum * schedule->idle_sum, schedule->idle_squares))));
}

static void write_process(const Samples *samples, const Process *process, size_t id)
{
    Writer *writer = samples->writer;
    ThreadKey key = process->threads.items[0]->key;
    writer_put(writer, "process(id, node, rank, pid)",
               VALUES(NUMBER(id),
                      NUMBER(key.host ? (double)writer_node(writer, key.host) : MISSING),
                      NUMBER(process->rank), NUMBER(key.pid)));
    EACH (thread, process->threads)
        write_thread(samples, *thread, id, thread == process->threads.items);
}

static void write_cpus(Samples *samples)
{
    Writer *writer = samples->writer;
    Batch batch = batch_new(writer, "thread_cpu(thread, cpu, weight)");
    WeightEntries entries = weight_map_take(&samples->by_cpu);
    EACH (entry, entries)
        BATCH_PUT(&batch, key_high(entry->key), key_low(entry->key), entry->amount.weight);
    batch_flush(&batch);
    EACH (host, samples->hosts)
        occupancy_write(host->occupancy, writer, host->name ? writer_node(writer, host->name) : 0);
}

/* SQL cannot classify call paths, so the view sampled_ranks needs its two shares ready-made. */
static void write_rank_shares(const Samples *samples, Processes processes, WeightEntries times)
{
    struct {
        double mpi, io;
    } *weights = pool_alloc(samples->pool, samples->threads.count, sizeof *weights);
    EACH (time, times) {
        Category category = node_category(samples, &samples->tree.nodes.items[key_low(time->key)]);
        weights[key_high(time->key)].mpi += category == CATEGORY_MPI ? time->amount.weight : 0;
        weights[key_high(time->key)].io += category == CATEGORY_IO ? time->amount.weight : 0;
    }
    EACH (process, processes) {
        const SampledThread *main = process->threads.items[0];
        ptrdiff_t id = main - samples->threads.items;
        if (known(process->rank) && main->amount.weight > 0)
            writer_put(samples->writer, "rank_share(thread, mpi_percent, io_percent)",
                       VALUES(NUMBER(id), NUMBER(100 * weights[id].mpi / main->amount.weight),
                              NUMBER(100 * weights[id].io / main->amount.weight)));
    }
}

static const char *busiest_name(Processes processes)
{
    const Process *busiest = busiest_process(processes);
    if (!busiest)
        return NULL;
    /* A profile of the whole system that names no pids has all programs in one process. */
    const SampledThread *chosen = busiest->threads.items[0];
    if (LAST(busiest->threads)->key.tid == IDLE_TASK)
        EACH (thread, busiest->threads)
            if ((*thread)->key.tid != IDLE_TASK && (*thread)->amount.weight > chosen->amount.weight)
                chosen = *thread;
    return chosen->name;
}

void write_threads(Samples *samples, WeightEntries times)
{
    Processes processes = sampled_processes(samples, times);
    if (!samples->writer->app)
        samples->writer->app = busiest_name(processes);
    for (size_t i = 0; i < processes.count; i++)
        write_process(samples, &processes.items[i], i + 1);
    write_cpus(samples);
    write_rank_shares(samples, processes, times);
}
