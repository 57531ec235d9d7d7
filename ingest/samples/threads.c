/* Where the samples were taken: nodes, processes and threads, and the categories of each. */
#include "ingest/samples/processes.h"

static void write_process(const Samples *samples, const Process *process, size_t id)
{
    Writer *writer = samples->writer;
    ThreadKey key = process->threads.items[0]->key;
    writer_put(writer, "process(id, node, rank, pid)",
               VALUES(NUMBER(id),
                      NUMBER(key.host ? (double)writer_node(writer, key.host) : MISSING),
                      NUMBER(process->rank), NUMBER(key.pid)));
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

static void write_categories(const Samples *samples, WeightMapEntries times)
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
    const Process *busiest = busiest_process(processes);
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

void write_threads(Samples *samples, WeightMapEntries times)
{
    Processes processes = sampled_processes(samples, times);
    if (!samples->writer->app)
        samples->writer->app = busiest_name(processes);
    for (size_t i = 0; i < processes.count; i++)
        write_process(samples, &processes.items[i], i + 1);
    write_categories(samples, times);
}
