#include "analysis/time/account.h"

#include "analysis/io/io_log.h"
#include "analysis/run_store.h"
#include "analysis/time/length.h"
#include "store/classify/programs.h"

/* Timers see neither sleep nor lack of a core, so all of a rank's other time counts as working. */
static const void *compute_from_ranks(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const Balance *balance = subject;
    Account *account = NEW(run->pool, Account);
    *account = (Account){.source = balance->source,
                         .length = balance->length,
                         .is_timed = true,
                         .team_count = balance->ranks.count};
    EACH (rank, balance->ranks) {
        Worker worker = {.team = account->workers.count};
        worker.seconds[STATE_WORKING] = rank->computing;
        worker.seconds[STATE_IO] = rank->useful - rank->computing;
        worker.seconds[STATE_MPI] = balance->wall.max - rank->useful;
        worker.seconds[STATE_UNSEEN] = balance->length - balance->wall.max;
        PUSH(run->pool, account->workers, worker);
    }
    return account->length > 0 ? account : NULL;
}

/* From this share of the run on, a log of files tells more than the user and system time do. */
#define TELLING_IO 0.1

/*
 * A log of files shows nothing but I/O. Its account has one worker, which stands for the mean rank.
 */
static const void *compute_from_files(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const IoLog *log = subject;
    if (!known(log->mean_seconds + log->length))
        return NULL;
    Worker worker = {0};
    worker.seconds[STATE_IO] = log->mean_seconds;
    worker.seconds[STATE_UNSEEN] = log->length - log->mean_seconds;
    Account *account = NEW(run->pool, Account);
    *account =
        (Account){.source = log->source, .length = log->length, .is_timed = true, .team_count = 1};
    PUSH(run->pool, account->workers, worker);
    return account;
}

const Account *sampled_account(Run *run)
{
    return thread_account(run, run_source(run, HAS_PLACES));
}

const Account *account_of(Run *run)
{
    const Balance *balance = balance_of(run, 0);
    const Account *sampled = sampled_account(run);
    if (balance && balance->is_sampled)
        return thread_account(run, balance->source);
    /* Timers cover every rank exactly, but only switch records show time without a core. */
    if (sampled && (!balance || balance->ranks.count == 1 ||
                    (sampled->is_measured && sampled->source == balance->source) ||
                    (sampled->has_switches && sampled->team_count == balance->ranks.count)))
        return sampled;
    if (balance)
        return run_memo(run, compute_from_ranks, balance, 0);
    const IoLog *log = io_log_of(run);
    const Account *usage = usage_account(run);
    if (!log || (usage && !(log->mean_seconds >= TELLING_IO * log->length)))
        return usage;
    return run_memo(run, compute_from_files, log, 0);
}

static const void *compute_rank_places(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const Balance *balance = subject;
    return places_of_ranks(run, balance->source, balance->ranks);
}

const Places *places_of(Run *run)
{
    const Source *source = run_source(run, HAS_PLACES);
    if (source)
        return places_sampled(run, source);
    const Balance *balance = balance_of(run, 0);
    return balance ? run_memo(run, compute_rank_places, balance, 0) : NULL;
}

static double count_workers(Run *run, const Source *source)
{
    const Account *account = thread_account(run, source);
    return account && account->places->threads.count ? (double)account->workers.count : MISSING;
}

double workers_of(Run *run)
{
    return fmax(count_workers(run, run_source(run, "thread")), metric_value(run, METRIC_RANKS));
}

bool account_shows_only_launcher(const Account *account)
{
    return program_role(account_busiest(account)->thread->name) == PROGRAM_LAUNCHER;
}

double account_efficiency(const Account *account)
{
    double used = 0;
    EACH (worker, account->workers)
        for (State state = 0; state < STATE_COUNT; state++)
            used += state_is_lost(state) ? 0 : worker->seconds[state];
    return used / (double)account->workers.count / account->length;
}

static double workers_metric(Run *run, const Source *source)
{
    const Account *account = account_of(run);
    return account && account->source == source ? workers_of(run) : MISSING;
}

static double efficiency_metric(Run *run, const Source *source)
{
    const Account *account = account_of(run);
    return known(workers_metric(run, source)) && !source_flag(run, source, MEASURE_LOGS_FILES) &&
                   source_measure(run, source, MEASURE_SAMPLES_ARE_TIME) != 0
               ? account_efficiency(account)
               : MISSING;
}

const MetricSpec account_metrics[] = {
    {{"workers", "Workers", UNIT_COUNT,
      "The ranks or threads that share the work. Launchers and idle threads are left out, and "
      "threads that run one after another count once."},
     .compute = workers_metric},
    {{"worker_efficiency", "Workers' efficiency", UNIT_FRACTION,
      "The share of the workers' time that is not lost to waiting, idling or lack of a core. "
      "Time in I/O counts as used.",
      .good = 0.8, .bad = 0.6},
     .compute = efficiency_metric},
    {{NULL}},
};

/* A worker's states are shown in the row of its longest thread. */
static void add_thread_row(Table *table, const Account *account, const Place *thread,
                           const Worker *worker)
{
    const Place *process = thread->parent;
    double seconds[STATE_COUNT];
    for (State state = 0; state < STATE_COUNT; state++)
        seconds[state] = worker && worker->thread == thread && account->is_timed
                             ? worker->seconds[state]
                             : MISSING;
    table_add(table,
              VALUES(TEXT(process->parent->name),
                     NUMBER(process->is_rank ? process->number : MISSING), NUMBER(thread->number),
                     TEXT(thread->name), TEXT(worker ? "worker" : "helper"),
                     NUMBER(worker ? (double)(worker - account->workers.items) : MISSING),
                     NUMBER(thread->seconds), NUMBER(seconds[STATE_WORKING]),
                     NUMBER(seconds[STATE_IO]), NUMBER(seconds[STATE_KERNEL]),
                     NUMBER(seconds[STATE_MPI]), NUMBER(seconds[STATE_THREADS]),
                     NUMBER(seconds[STATE_SHARED_CORE]), NUMBER(seconds[STATE_TAKEN_CORE]),
                     NUMBER(seconds[STATE_ASLEEP]), NUMBER(seconds[STATE_UNSEEN])));
}

static void fill_workers(Table *table)
{
    const Account *account = thread_account(table->run, table->source);
    if (!account || !account->places->threads.count)
        return;
    const ThreadTimes *times = thread_times_of(table->run, account->places);
    const Worker **owners = NEW_ARRAY(table->run->pool, const Worker *, times->threads.count);
    EACH (worker, account->workers)
        EACH (thread, worker->threads)
            owners[*thread - times->threads.items] = worker;
    for (size_t i = 0; i < times->threads.count; i++)
        add_thread_row(table, account, times->threads.items[i].place, owners[i]);
}

const TableSpec workers_table = {
    .name = "workers",
    .help = "each thread as a worker or a helper, and each worker's time by state",
    .columns =
        (const Column[]){
            {"host", "Host", UNIT_TEXT},
            {"rank", "Rank", UNIT_RANK},
            {"tid", "Thread", UNIT_ID},
            {"name", "Name", UNIT_TEXT},
            {"role", "Role", UNIT_TEXT, "A helper does none of the program's work."},
            {"worker", "Worker", UNIT_ID,
             "Threads that run one after another count as one worker. Its time is shown in the row "
             "of its longest thread."},
            {"sampled_seconds", "Profiled", UNIT_SECONDS},
            {"working_seconds", "Working", UNIT_SECONDS},
            {"io_seconds", "I/O", UNIT_SECONDS},
            {"kernel_seconds", "Kernel", UNIT_SECONDS},
            {"mpi_seconds", "In MPI", UNIT_SECONDS},
            {"threads_seconds", "Waiting for threads", UNIT_SECONDS},
            {"shared_core_seconds", "Sharing a core", UNIT_SECONDS,
             "Ready to run, while another of the job's threads had the core."},
            {"taken_core_seconds", "Core taken", UNIT_SECONDS,
             "Ready to run, while other work on the node had the core."},
            {"asleep_seconds", "Asleep", UNIT_SECONDS},
            {"unseen_seconds", "Not seen", UNIT_SECONDS,
             "The time that this profile cannot explain."},
            {NULL},
        },
    .needs = "thread",
    .fill = fill_workers,
    .is_large = true,
};
