#include "analysis/time/logged_io.h"

#include "analysis/io/io_log.h"

/*
 * A log does not say which thread did the I/O. It is given to the thread that was sampled most in
 * I/O, or else to the main thread.
 */
static Worker *worker_with_io(Workers team)
{
    Worker *chosen = team.items;
    EACH (worker, team)
        if (worker->seconds[STATE_IO] > chosen->seconds[STATE_IO])
            chosen = worker;
    return chosen;
}

/* Returns how much of `wanted` it has turned into I/O. */
static double take_time_off_cpu(Pool *pool, const Account *account, Worker *worker, double wanted)
{
    double seconds = fmin(wanted, account_unassigned(account, worker));
    if (seconds > 0)
        PUSH(pool, worker->code,
             (CodeTime){.activity = ACTIVITY_IO, .origin = FROM_SLEEP, .seconds = seconds});
    worker->seconds[STATE_IO] += seconds;
    return seconds;
}

static void take_kernel_time(Pool *pool, Worker *worker, double wanted)
{
    const ActivitySet unexplained =
        ACTIVITY_SET(ACTIVITY_KERNEL) | ACTIVITY_SET(ACTIVITY_SYSTEM_CALL);
    double taken = 0;
    for (size_t i = 0, count = worker->code.count; i < count && taken < wanted; i++) {
        CodeTime part = worker->code.items[i];
        /* Without samples in the kernel, even the reason for entering it was only a guess. */
        if (part.origin != FROM_HIDDEN_KERNEL && !activity_is(part.activity, unexplained))
            continue;
        if (activity_state(part.activity) != STATE_KERNEL)
            continue;
        part.seconds = fmin(part.seconds, wanted - taken);
        part.activity = ACTIVITY_IO;
        worker->code.items[i].seconds -= part.seconds;
        taken += part.seconds;
        PUSH(pool, worker->code, part);
    }
    worker->seconds[STATE_KERNEL] -= taken;
    worker->seconds[STATE_IO] += taken;
}

static void add_to_team(Pool *pool, const Account *account, const IoLog *log, Workers team)
{
    const Place *process = team.items->thread->parent;
    double wanted =
        process && process->is_rank ? io_log_rank_seconds(log, process->number) : log->mean_seconds;
    EACH (worker, team)
        wanted -= worker->seconds[STATE_IO];
    if (!(wanted > 0))
        return;
    Worker *worker = worker_with_io(team);
    wanted -= take_time_off_cpu(pool, account, worker, wanted);
    take_kernel_time(pool, worker, wanted);
}

void count_logged_io(Run *run, Account *account)
{
    const IoLog *log = account->is_timed && !account->is_measured ? io_log_of(run) : NULL;
    if (!log || !known(log->mean_seconds) || log->length != account->length ||
        (double)account->team_count > log->rank_count)
        return;
    double sampled = account_mean(account, STATE_IO);
    for (Worker *first = account->workers.items; first <= &LAST(account->workers);) {
        Workers team = account_team(account, first);
        add_to_team(run->pool, account, log, team);
        first += team.count;
    }
    account->has_logged_io = account_mean(account, STATE_IO) > 2 * sampled;
}
