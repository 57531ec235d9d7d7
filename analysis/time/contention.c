#include "analysis/time/contention.h"

#include "analysis/run_store.h"
#include "analysis/time/sleep.h"
#include "base/cpu_set.h"

/*
 * Contention is inferred only if the busiest worker of a host has this many gaps between samples.
 */
#define LEAST_GAPS 20

/* It must also lose this share of the run in gaps short enough to be the scheduler's. */
#define LEAST_LOSS 0.1

/* The job must use this share of one core. With less, it is far more likely to be asleep. */
#define LEAST_FILL 0.1

/* This share applies instead if the gaps could also be system calls. */
#define LEAST_USER_FILL 0.3

/*
 * Workers that together use a whole number of cores, within these factors, are taken to be confined
 * to that many.
 */
#define LEAST_OF_CORES 0.85
#define MOST_OF_CORES 1.04

/* An OpenMP team may sleep at barriers, so its busiest thread must have lost more than this. */
#define OPENMP_LOSS 0.3

/* A CPU counts as used if it has this share of the busiest CPU's samples. */
#define USED_CPU_SHARE 0.05

static double running_of(const Worker *worker)
{
    double seconds = 0;
    EACH (time, worker->code)
        seconds += time->origin == FROM_SLEEP ? 0 : time->seconds;
    return seconds;
}

static double short_gaps_of(const Worker *worker)
{
    double seconds = 0;
    EACH (thread, worker->threads)
        if (*thread != worker->waiting_main)
            seconds += fmax((*thread)->gap_seconds -
                                known_or((*thread)->place->schedule.long_gap_seconds, 0),
                            0);
    return seconds;
}

static HostLoads group_by_host(Run *run, const Source *source, Workers workers)
{
    HostLoads hosts = {0};
    Interner nodes = {run->pool};
    double cores = source_measure(run, source, MEASURE_NODE_CPUS);
    EACH (worker, workers) {
        const Place *node = worker->thread->parent ? worker->thread->parent->parent : NULL;
        int64_t id = node ? node->id : 0;
        size_t number = intern(&nodes, KEY(id));
        if (number == hosts.count)
            PUSH(run->pool, hosts,
                 (HostLoad){
                     .node = node, .cores_used = MISSING, .cores = cores, .shared_cpu = MISSING});
        PUSH(run->pool, hosts.items[number].workers, worker);
    }
    return hosts;
}

/* Counts the CPUs on which a host's workers were sampled. */
static void count_cpus(Run *run, const Source *source, HostLoad *host)
{
    Interner cpus = {run->pool};
    LIST(double) weights = {0};
    double most = 0;
    EACH (worker, host->workers)
        EACH_ROW (row, run->store,
                  "SELECT cpu, weight FROM thread_cpu WHERE source = ? AND thread = ?",
                  VALUES(NUMBER(source->id), NUMBER((*worker)->thread->id))) {
            double cpu = query_number(&row, 0);
            size_t index = intern(&cpus, KEY(cpu));
            if (index == weights.count)
                PUSH(run->pool, weights, 0);
            weights.items[index] += query_number(&row, 1);
            host->shared_cpu = weights.items[index] > most ? cpu : host->shared_cpu;
            most = fmax(most, weights.items[index]);
        }
    EACH (weight, weights)
        host->cores_used = add_known(host->cores_used, *weight > USED_CPU_SHARE * most);
}

/*
 * Returns the number of cores that the workers fill, if it is a whole number and less than the
 * number of workers. Otherwise returns MISSING.
 */
static double cores_filled(const HostLoad *host, double fill)
{
    double cores = ceil(fill / MOST_OF_CORES);
    return fill > LEAST_OF_CORES * cores && cores < (double)host->workers.count ? cores : MISSING;
}

/* The threads of an interpreter take turns at its lock, which looks like sharing one core. */
static bool shares_interpreter(const HostLoad *host, const Worker *busiest)
{
    if (code_seconds(busiest->code, ACTIVITY_SET(ACTIVITY_INTERPRETER)) < running_of(busiest) / 2)
        return false;
    EACH (worker, host->workers)
        if (*worker != busiest && (*worker)->thread->parent == busiest->thread->parent)
            return true;
    return false;
}

/*
 * Tells whether the gaps look like preemption rather than sleep. A lone thread and a polling rank
 * have no other thread to wait for, whereas the threads of a team may.
 */
static bool looks_preempted(const Places *places, const HostLoad *host, const Worker *busiest,
                            double length, double fill)
{
    double loss = short_gaps_of(busiest) / length;
    if (!(busiest->thread->schedule.gaps >= LEAST_GAPS) || loss < LEAST_LOSS ||
        fill < (places->coverage.lacks_kernel ? LEAST_USER_FILL : LEAST_FILL) ||
        sleeps_in_system_calls(busiest) || shares_interpreter(host, busiest))
        return false;
    return host->workers.count == 1 || places->has_ranks || known(cores_filled(host, fill)) ||
           (busiest->is_in_openmp && loss > OPENMP_LOSS);
}

static void infer_ready(const Places *places, HostLoad *host, double length, double fill)
{
    const Worker *busiest = host->workers.items[0];
    EACH (worker, host->workers)
        busiest = running_of(*worker) > running_of(busiest) ? *worker : busiest;
    host->is_inferred = looks_preempted(places, host, busiest, length, fill);
    if (!host->is_inferred)
        return;
    /* The scheduler is fair, so the others waited no longer for each second that they ran. */
    double per_second = short_gaps_of(busiest) / running_of(busiest);
    EACH (worker, host->workers)
        (*worker)->seconds[STATE_TAKEN_CORE] =
            fmin(short_gaps_of(*worker), per_second * running_of(*worker));
}

/* Returns the share of the time without a core in which the job's own threads had the core. */
static double own_share(Run *run, const Source *source, const HostLoad *host, double length,
                        double fill)
{
    double measured =
        store_number(run->store,
                     "SELECT sum(shared_seconds) / sum(shared_seconds + taken_seconds)"
                     " FROM cpu_time WHERE source = ? AND node = ?",
                     VALUES(NUMBER(source->id), NUMBER(host->node ? host->node->id : 0)));
    double ready = 0;
    EACH (worker, host->workers)
        ready += worker_ready(*worker);
    double cores = known_or(host->cores_used, host->cores);
    /* This is the CPU time that the workers wanted beyond what those cores could give. */
    double excess = (fill - cores) * length + ready;
    return known_or(measured, fmin(fmax(known_or(ratio(excess, ready), 0), 0), 1));
}

static void divide_waits(Run *run, const Source *source, const HostLoad *host, double length,
                         double fill)
{
    double own = own_share(run, source, host, length, fill);
    EACH (worker, host->workers) {
        double ready = fmin(worker_ready(*worker), fmax(length - running_of(*worker), 0));
        (*worker)->seconds[STATE_SHARED_CORE] = ready * own;
        (*worker)->seconds[STATE_TAKEN_CORE] = ready * (1 - own);
    }
}

static void account_for_host(Run *run, const Places *places, HostLoad *host, double length)
{
    double fill = 0;
    bool has_switches = false;
    EACH (worker, host->workers) {
        fill += running_of(*worker) / length;
        EACH (thread, (*worker)->threads) {
            has_switches |= (*thread)->has_switches;
            (*worker)->seconds[STATE_TAKEN_CORE] += known_or((*thread)->place->schedule.ready, 0);
        }
    }
    if (!has_switches)
        infer_ready(places, host, length, fill);
    if (!has_switches && !host->is_inferred)
        return;
    count_cpus(run, places->source, host);
    host->cores_used = known_or(host->cores_used, cores_filled(host, fill));
    divide_waits(run, places->source, host, length, fill);
}

HostLoads account_for_contention(Run *run, const Places *places, Workers workers, double length)
{
    HostLoads hosts = group_by_host(run, places->source, workers);
    EACH (host, hosts)
        account_for_host(run, places, host, length);
    return hosts;
}

/* The CPUs on which the host's busy threads were allowed to run. */
static void count_allowed_cpus(HostLoad *host)
{
    CpuSet allowed = {0};
    const char *last = NULL;
    const TreeUsage *counted = NULL;
    EACH (worker, host->workers) {
        const TreeUsage *tree = (*worker)->usage;
        const ThreadUsage *busiest = tree == counted ? NULL : busiest_thread_usage(tree);
        counted = tree;
        EACH (thread, tree->threads)
            if (busiest && thread_usage_is_substantial(*thread, busiest))
                cpu_set_add(&allowed, last = (*thread)->cpus);
    }
    host->cores_used = allowed.count ? (double)allowed.count : MISSING;
    host->shared_cpu = allowed.count == 1 && last ? parse_number(span_of(last)) : MISSING;
}

HostLoads divide_waits_by_affinity(Run *run, const Source *source, Workers workers, double length)
{
    HostLoads hosts = group_by_host(run, source, workers);
    EACH (host, hosts) {
        double fill = 0;
        EACH (worker, host->workers)
            fill += running_of(*worker) / length;
        count_allowed_cpus(host);
        divide_waits(run, source, host, length, fill);
    }
    return hosts;
}
