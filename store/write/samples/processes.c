#include "store/write/samples/processes.h"

/* A program's short-lived child processes may take up to this share of its time. */
#define STRAY_SHARE 0.05

static int compare_numbers(double a, double b)
{
    return COMPARE(known_or(a, INFINITY), known_or(b, INFINITY));
}

static int compare_processes(const ThreadKey *a, const ThreadKey *b)
{
    int order = compare_numbers(a->rank, b->rank);
    order = order ? order : strverscmp(a->host ? a->host : "", b->host ? b->host : "");
    return order ? order : compare_numbers(a->pid, b->pid);
}

/*
 * Sorts a process's main thread first. That is the thread whose tid is the pid, or else the one
 * with the lowest tid.
 */
static int by_place(const void *left, const void *right)
{
    const ThreadKey *a = &(*(const SampledThread *const *)left)->key;
    const ThreadKey *b = &(*(const SampledThread *const *)right)->key;
    int order = compare_processes(a, b);
    order = order ? order
                  /* The idle task is never a main thread. */
                  : key_is_idle_task(a) - key_is_idle_task(b);
    order = order ? order : (b->tid == b->pid) - (a->tid == a->pid);
    return order ? order : compare_numbers(a->tid, b->tid);
}

static const bool *threads_in_mpi(const Samples *samples, WeightEntries times)
{
    bool *is_in_mpi = NEW_ARRAY(samples->pool, bool, samples->threads.count);
    EACH (time, times)
        is_in_mpi[key_high(time->key)] |=
            node_category(samples, &samples->tree.nodes.items[key_low(time->key)]) == CATEGORY_MPI;
    return is_in_mpi;
}

static Processes group_threads(const Samples *samples, const bool *is_in_mpi)
{
    ThreadList threads = {0};
    EACH (thread, samples->threads)
        if (thread->is_kept)
            PUSH(samples->pool, threads, thread);
    SORT(threads, by_place);
    Processes processes = {0};
    EACH (thread, threads) {
        if (thread == threads.items || compare_processes(&thread[-1]->key, &(*thread)->key))
            PUSH(samples->pool, processes, (Process){{thread}, 0, MISSING, MISSING, MISSING});
        Process *process = &LAST(processes);
        process->threads.count++;
        process->weight += (*thread)->amount.weight;
        if ((*thread)->schedule.is_seen) {
            process->first = fmin(process->first, (*thread)->schedule.first);
            process->last = fmax(process->last, (*thread)->schedule.last);
        }
        process->calls_mpi |= is_in_mpi[*thread - samples->threads.items];
    }
    return processes;
}

/*
 * A rank's recording may also hold its wrapper script and helper processes, so the busiest process
 * is taken as the rank.
 */
static bool choose_ranks(Processes processes)
{
    Process *holder = NULL;
    EACH (process, processes) {
        double rank = process->threads.items[0]->key.rank;
        bool is_rival = holder && holder->rank == rank;
        if (!known(rank) || (is_rival && holder->weight >= process->weight))
            continue;
        if (is_rival)
            holder->rank = MISSING;
        holder = process;
        holder->rank = rank;
    }
    return holder != NULL;
}

const Process *busiest_process(Processes processes)
{
    const Process *busiest = NULL;
    EACH (process, processes)
        if (!key_is_idle_task(&process->threads.items[0]->key) &&
            (!busiest || process->weight > busiest->weight))
            busiest = process;
    return busiest;
}

/*
 * Takes the processes of the busiest program as ranks, if they ran at the same time and at least
 * half of them call MPI.
 */
static void guess_ranks(const Samples *samples, Processes processes)
{
    const Process *busiest = busiest_process(processes);
    const char *name = busiest ? busiest->threads.items[0]->name : NULL;
    if (!name)
        return;
    LIST(Process *) ranks = {0};
    double middle = (busiest->first + busiest->last) / 2, weight = 0, stray = 0;
    size_t in_mpi = 0;
    EACH (process, processes) {
        if (!same(process->threads.items[0]->name, name))
            continue;
        weight += process->weight;
        if (process->first <= middle && middle <= process->last) {
            PUSH(samples->pool, ranks, process);
            in_mpi += process->calls_mpi;
        } else {
            stray += process->weight;
        }
    }
    if (ranks.count < 2 || 2 * in_mpi < ranks.count || stray > STRAY_SHARE * weight)
        return;
    for (size_t i = 0; i < ranks.count; i++)
        ranks.items[i]->rank = (double)i;
    writer_flag(samples->writer, MEASURE_RANKS_ARE_ASSUMED);
    writer_warn(samples->writer, "guessed-ranks",
                "The recording holds %zu MPI processes of %s, and not their ranks. They are "
                "numbered by process id, and those on other nodes are missing. To be sure of "
                "both, record a file for each rank.",
                ranks.count, name);
}

Processes sampled_processes(const Samples *samples, WeightEntries times)
{
    Processes processes = group_threads(samples, threads_in_mpi(samples, times));
    if (!choose_ranks(processes))
        guess_ranks(samples, processes);
    return processes;
}
