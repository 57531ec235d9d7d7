/* Writes the nodes, processes and threads that were sampled, and the CPUs that they ran on. */
#include "store/write/locations.h"
#include "store/write/samples/processes.h"

static void write_thread(const Samples *samples, const SampledThread *thread, size_t process,
                         bool is_main)
{
    const ThreadSchedule *schedule = &thread->schedule;
    ThreadRow row =
        thread_row(thread - samples->threads.items, (int64_t)process, (double)thread->key.tid);
    row.name = thread->name;
    row.is_main = is_main;
    row.seconds = thread->amount.weight * samples->unit.seconds_per_weight;
    row.weight = thread->amount.weight;
    row.samples = thread->amount.count;
    row.sleep_intervals = ratio(schedule->idle_sum * schedule->idle_sum, schedule->idle_squares);
    if (schedule->is_seen) {
        row.first_seconds = schedule->first - samples->slices.first;
        row.last_seconds = schedule->last - samples->slices.first;
    }
    if (schedule->has_switches) {
        row.running_seconds = schedule->running;
        row.ready_seconds = schedule->ready;
        row.asleep_seconds = schedule->asleep;
        row.sleeps = schedule->sleeps;
        row.preemptions = schedule->preemptions;
    } else if (schedule->gaps) {
        row.gaps = schedule->gaps;
        row.whole_gaps = schedule->whole_gaps;
        row.single_gaps = schedule->single_gaps;
        row.long_gap_seconds = schedule->long_gap_seconds;
    }
    writer_thread(samples->writer, row);
}

static void write_process(const Samples *samples, const Process *process, size_t id)
{
    Writer *writer = samples->writer;
    ThreadKey key = process->threads.items[0]->key;
    ProcessRow row = process_row((int64_t)id, process->rank);
    row.host = key.host;
    row.pid = key.pid;
    writer_process(writer, row);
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

/*
 * SQL cannot classify call paths, so the two shares that the view sampled_ranks needs are computed
 * here.
 */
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
    /* In a system-wide profile without pids, all programs appear as one process. */
    const SampledThread *chosen = busiest->threads.items[0];
    if (key_is_idle_task(&LAST(busiest->threads)->key))
        EACH (thread, busiest->threads)
            if (!key_is_idle_task(&(*thread)->key) &&
                (*thread)->amount.weight > chosen->amount.weight)
                chosen = *thread;
    return chosen->name;
}

void write_threads(Samples *samples, WeightEntries times)
{
    Processes processes = sampled_processes(samples, times);
    if (!samples->writer->app)
        samples->writer->app = busiest_name(processes);
    EACH (process, processes) {
        /*
         * Tools that number their threads also time calls. The writer of calls numbers processes by
         * rank, so the same is done here.
         */
        bool is_by_rank = process->threads.items[0]->key.is_numbered && known(process->rank);
        write_process(
            samples, process,
            1 + (is_by_rank ? (size_t)process->rank : (size_t)(process - processes.items)));
    }
    write_cpus(samples);
    /* Ranks with elapsed times already have rows in process_time, from their timers. */
    if (!samples->unit.is_elapsed)
        write_rank_shares(samples, processes, times);
}
