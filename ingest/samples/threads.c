/* Where the samples were taken: nodes, processes and threads, and the categories of each. */
#include "ingest/samples/profile.h"

typedef LIST(const SampledThread *) ThreadList;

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

/* A process's main thread comes first: the one whose tid is the pid, else the lowest. */
static int by_place(const void *left, const void *right)
{
    const ThreadKey *a = &(*(const SampledThread *const *)left)->key;
    const ThreadKey *b = &(*(const SampledThread *const *)right)->key;
    int order = compare_processes(a, b);
    order = order ? order : (a->tid == 0) - (b->tid == 0); /* the idle task is no one's main */
    order = order ? order : (b->tid == b->pid) - (a->tid == a->pid);
    return order ? order : compare_numbers(a->tid, b->tid);
}

typedef struct {
    ThreadList threads; /* the main one first */
    double weight;
    bool has_rank;
} Process;

typedef LIST(Process) Processes;

static Processes sampled_processes(const Samples *samples)
{
    ThreadList threads = {0};
    EACH (thread, samples->threads)
        if (thread->is_sampled)
            PUSH(samples->pool, threads, thread);
    SORT(threads, by_place);
    Processes processes = {0};
    EACH (thread, threads) {
        if (thread == threads.items || compare_processes(&thread[-1]->key, &(*thread)->key))
            PUSH(samples->pool, processes, (Process){{thread}});
        LAST(processes).threads.count++;
        LAST(processes).weight += (*thread)->amount.weight;
    }
    return processes;
}

/* A rank's recording may hold its wrapper script and helpers too. The busiest is the rank. */
static void choose_ranks(Processes processes)
{
    Process *holder = NULL;
    EACH (process, processes) {
        double rank = process->threads.items[0]->key.rank;
        bool is_rival = holder && holder->threads.items[0]->key.rank == rank;
        if (!known(rank) || (is_rival && holder->weight >= process->weight))
            continue;
        if (is_rival)
            holder->has_rank = false;
        holder = process;
        holder->has_rank = true;
    }
}

static void write_process(const Samples *samples, const Process *process, size_t id)
{
    Writer *writer = samples->writer;
    ThreadKey key = process->threads.items[0]->key;
    writer_put(writer, "process(id, node, rank, pid)",
               VALUES(NUMBER(id),
                      NUMBER(key.host ? (double)writer_node(writer, key.host) : MISSING),
                      NUMBER(process->has_rank ? key.rank : MISSING), NUMBER(key.pid)));
    EACH (item, process->threads) {
        const SampledThread *thread = *item;
        writer_put(writer, "thread(id, process, tid, name, is_main, seconds, weight, samples)",
                   VALUES(NUMBER(thread - samples->threads.items), NUMBER(id),
                          NUMBER(thread->key.tid), TEXT(thread->name),
                          NUMBER(item == process->threads.items),
                          NUMBER(thread->amount.weight * samples->unit.seconds_per_weight),
                          NUMBER(thread->amount.weight), NUMBER(thread->amount.count)));
    }
}

static void write_shares(Writer *writer, uint32_t thread, const double *weights, double whole)
{
    for (Category category = 0; category < CATEGORY_COUNT; category++)
        if (weights[category] > 0)
            writer_put(writer, "category_share(scope, place, category, percent)",
                       VALUES(TEXT(thread ? "thread" : "run"), NUMBER(thread),
                              TEXT(category_name(category)),
                              NUMBER(100 * weights[category] / whole)));
}

static void write_categories(const Samples *samples, LedgerEntries times)
{
    double in_run[CATEGORY_COUNT] = {0};
    EACH (node, samples->tree.nodes)
        in_run[node_category(samples, node)] += node->self.weight;
    write_shares(samples->writer, 0, in_run, samples->whole);
    for (size_t i = 0; i < times.count;) {
        uint32_t thread = key_high(times.items[i].key);
        double weights[CATEGORY_COUNT] = {0};
        for (; i < times.count && key_high(times.items[i].key) == thread; i++) {
            const StackNode *node = &samples->tree.nodes.items[key_low(times.items[i].key)];
            weights[node_category(samples, node)] += times.items[i].amount.weight;
        }
        write_shares(samples->writer, thread, weights,
                     samples->threads.items[thread].amount.weight);
    }
}

static const char *busiest_name(Processes processes)
{
    const Process *busiest = NULL;
    EACH (process, processes)
        if (process->threads.items[0]->key.tid != 0 &&
            (!busiest || process->weight > busiest->weight))
            busiest = process;
    if (!busiest)
        return NULL;
    /* A profile of the whole system that names no pids has all programs in one process. */
    const SampledThread *chosen = busiest->threads.items[0];
    if (LAST(busiest->threads)->key.tid == 0)
        EACH (thread, busiest->threads)
            if ((*thread)->key.tid != 0 && (*thread)->amount.weight > chosen->amount.weight)
                chosen = *thread;
    return chosen->name;
}

void write_threads(Samples *samples, LedgerEntries times)
{
    Processes processes = sampled_processes(samples);
    choose_ranks(processes);
    if (!samples->writer->app)
        samples->writer->app = busiest_name(processes);
    for (size_t i = 0; i < processes.count; i++)
        write_process(samples, &processes.items[i], i + 1);
    write_categories(samples, times);
}
