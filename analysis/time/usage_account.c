#include "analysis/time/usage_account.h"

#include "analysis/run_store.h"
#include "analysis/time/length.h"
#include "analysis/time/sleep_calls.h"

/* Through rounding, the CPU time of a single thread may exceed the elapsed time by this factor. */
#define CPU_TOLERANCE 1.02

/* A thread that is preempted seldom waits longer than this for its next turn. */
#define LONGEST_TURN_SECONDS 0.025
#define NEGLIGIBLE_SHARE 0.02

/* A thread that was busy for less of the run may have come before or after the others. */
#define CONCURRENT_SHARE 0.15

enum { WORKER_LIMIT = 1 << 16 };

static void add_code(Pool *pool, Worker *worker, CodeTime time)
{
    if (time.seconds > 0)
        PUSH(pool, worker->code, time);
    worker->seconds[activity_state(time.activity)] += time.seconds;
}

static void add_cpu_time(Pool *pool, Worker *worker, double user, double system, WaysIn ways)
{
    const CodeTime times[] = {
        {.activity = ACTIVITY_WORK, .seconds = user},
        {.activity = ACTIVITY_PAGE_FAULT,
         .origin = FROM_HIDDEN_KERNEL,
         .seconds = system * ways.faults},
        {.activity = ACTIVITY_IO, .origin = FROM_HIDDEN_KERNEL, .seconds = system * ways.io},
        {.activity = ACTIVITY_KERNEL, .seconds = ways.faults + ways.io > 0 ? 0 : system},
    };
    for (size_t i = 0; i < COUNT_OF(times); i++)
        add_code(pool, worker, times[i]);
}

/*
 * Returns the time spent waiting for a core. If the kernel does not count it, it is MISSING, or 0
 * if there were too few preemptions to matter.
 */
static double ready_time(const TreeUsage *tree)
{
    bool is_negligible = tree->preemptions * LONGEST_TURN_SECONDS < NEGLIGIBLE_SHARE * tree->wall;
    return known_or(tree->ready, is_negligible ? 0 : MISSING);
}

/*
 * There were at least as many workers as there were threads that wanted a core at once, on average.
 */
static double count_workers(const TreeUsage *tree, double demand)
{
    double threads = 0;
    EACH (thread, tree->threads)
        threads += !(*thread)->is_main &&
                   (*thread)->running + (*thread)->ready > CONCURRENT_SHARE * tree->wall;
    double needed = ceil(ratio(demand, tree->wall * CPU_TOLERANCE));
    return needed > 1 ? fmax(needed, threads) : 1;
}

/* Makes a node, a process and a thread, which stand for the process tree in findings. */
static const Place *new_places(Pool *pool, const TreeUsage *tree, double asleep)
{
    Place *places = NEW_ARRAY(pool, Place, 3);
    places[0] = (Place){.level = PLACE_NODE, .id = tree->node, .name = tree->host};
    places[1] = (Place){.level = PLACE_PROCESS,
                        .parent = &places[0],
                        .number = tree->rank,
                        .is_rank = known(tree->rank)};
    places[2] = (Place){.level = PLACE_THREAD,
                        .parent = &places[1],
                        .number = MISSING,
                        .schedule = {.asleep = asleep, .sleeps = tree->sleeps}};
    return &places[2];
}

static void add_sleep(Pool *pool, Worker *worker, double seconds)
{
    SleepCauses causes = sleep_causes(worker);
    add_code(pool, worker,
             (CodeTime){.activity = ACTIVITY_IO,
                        .origin = FROM_SLEEP,
                        .seconds = seconds * causes.io_share});
    worker->seconds[STATE_ASLEEP] = seconds * (1 - causes.io_share);
}

/*
 * The workers of a process tree are taken to be alike. They all slept for at least the time that
 * their summed demand leaves over. For as long as the busiest thread ran beyond the mean, the
 * others waited for it.
 */
static bool add_tree(Run *run, Account *account, const TreeUsage *tree)
{
    double cpu = tree->user + tree->system, ready = ready_time(tree),
           demand = cpu + known_or(ready, 0);
    double count = count_workers(tree, demand);
    if (!known(cpu + tree->wall) || count + (double)account->workers.count > WORKER_LIMIT)
        return false;
    double scale = fmin(1 / count, tree->wall / demand), active = demand * scale;
    double asleep = known(ready) ? fmax(tree->wall - demand, 0) : 0;
    const ThreadUsage *busiest = busiest_thread_usage(tree);
    double longest =
        busiest && count > 1 ? fmin(busiest->running + busiest->ready, tree->wall) : active;
    Worker worker = {.usage = tree,
                     .thread = new_places(run->pool, tree, asleep),
                     .team = account->team_count++};
    add_cpu_time(run->pool, &worker, tree->user * scale, tree->system * scale,
                 counted_ways_in(run, account->source));
    add_sleep(run->pool, &worker, asleep);
    worker.seconds[STATE_TAKEN_CORE] = known_or(ready, 0) * scale;
    worker.seconds[STATE_THREADS] = known(ready) ? fmax(longest - active, 0) : 0;
    worker.seconds[STATE_UNSEEN] =
        fmax(account->length - active - asleep - worker.seconds[STATE_THREADS], 0);
    for (size_t i = 0; i < (size_t)count; i++)
        PUSH(run->pool, account->workers, worker);
    account->has_waits &= known(ready);
    return true;
}

static TreeUsages whole_job(Run *run, const Source *source, double length)
{
    TreeUsages trees = {0};
    PUSH(run->pool, trees, NEW(run->pool, TreeUsage));
    *LAST(trees) = (TreeUsage){.rank = MISSING,
                               .wall = length,
                               .user = source_measure(run, source, MEASURE_USER_SECONDS),
                               .system = source_measure(run, source, MEASURE_SYSTEM_SECONDS),
                               .ready = MISSING,
                               .sleeps = MISSING,
                               .preemptions = MISSING};
    return trees;
}

static const void *compute_account(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const Source *source = subject;
    Account *account = NEW(run->pool, Account);
    *account = (Account){.source = source,
                         .length = source_duration(run, source),
                         .is_timed = true,
                         .has_waits = true};
    if (!(account->length > 0))
        return NULL;
    TreeUsages trees = tree_usages(run, source);
    if (!trees.count)
        trees = whole_job(run, source, account->length);
    EACH (tree, trees)
        if (!add_tree(run, account, *tree))
            return NULL;
    account->hosts = divide_waits_by_affinity(run, source, account->workers, account->length);
    return account;
}

const Account *usage_account(Run *run)
{
    const Source *source = run_source(run, "measure WHERE key = 'system_seconds'");
    return source ? run_memo(run, compute_account, source, 0) : NULL;
}
