#include "analysis/time/thread_account.h"

#include "analysis/run_store.h"
#include "analysis/time/length.h"
#include "analysis/time/logged_io.h"
#include "analysis/time/polling.h"
#include "analysis/time/sleep.h"

#define UNEXPLAINED_SHARE 0.05 /* This share of the run is too little to hide a finding. */

/*
 * Threads are handing work to each other if their sleeps are this short on average, and they spend
 * this share of their CPU time in the runtime.
 */
#define WAKING_SECONDS 1e-3
#define WAKING_SHARE 0.1

double account_mean(const Account *account, State state)
{
    double sum = 0;
    EACH (worker, account->workers)
        sum += worker->seconds[state];
    return sum / (double)account->workers.count;
}

double account_polling_seconds(const Account *account)
{
    double sum = 0;
    EACH (worker, account->workers)
        sum += worker->polling_seconds;
    return sum / (double)account->workers.count;
}

static double cpu_seconds(const Worker *worker)
{
    double seconds = 0;
    EACH (time, worker->code)
        seconds += time->origin == FROM_SLEEP ? 0 : time->seconds;
    return seconds;
}

double account_cpu_seconds(const Account *account)
{
    double seconds = 0;
    EACH (worker, account->workers)
        seconds += cpu_seconds(worker);
    return seconds;
}

double account_off_cpu(const Account *account)
{
    double longest = 0;
    EACH (worker, account->workers)
        longest = fmax(longest, cpu_seconds(worker));
    double rest = account->length - longest;
    return rest > ROUNDING_SECONDS ? rest : 0;
}

bool account_sees_kernel(const Account *account)
{
    if (!account->places || !account->places->coverage.lacks_kernel)
        return true;
    /*
     * If the gaps between samples are known and hardly any are left unexplained, no kernel time is
     * hidden in them.
     */
    const Worker *busiest = account_busiest(account);
    return account->is_timed && account->has_clock &&
           (account->has_switches || busiest->seconds[STATE_ASLEEP] + worker_ready(busiest) +
                                             busiest->seconds[STATE_UNSEEN] <
                                         UNEXPLAINED_SHARE * account->length);
}

bool account_calls_mpi(const Account *account)
{
    return account_mean(account, STATE_MPI) > 0;
}

const Worker *team_busiest(Workers team)
{
    const Worker *busiest = team.items;
    EACH (worker, team)
        busiest = worker_busy(worker) > worker_busy(busiest) ? worker : busiest;
    return busiest;
}

const Worker *team_mpi_caller(Workers team)
{
    const Worker *caller = team.items;
    EACH (worker, team)
        caller = worker->seconds[STATE_MPI] > caller->seconds[STATE_MPI] ? worker : caller;
    return caller;
}

const Worker *account_busiest(const Account *account)
{
    return team_busiest(account->workers);
}

Workers account_team(const Account *account, const Worker *worker)
{
    Workers team = {account->workers.items + (worker - account->workers.items), 1};
    for (; team.items > account->workers.items && team.items[-1].team == worker->team; team.count++)
        team.items--;
    while (team.items + team.count <= &LAST(account->workers) &&
           team.items[team.count].team == worker->team)
        team.count++;
    return team;
}

Worker team_states(Workers team)
{
    Worker rank = *team_busiest(team);
    double mpi = team_mpi_caller(team)->seconds[STATE_MPI];
    double moved = fmin(mpi - rank.seconds[STATE_MPI], rank.seconds[STATE_THREADS]);
    rank.seconds[STATE_MPI] += moved;
    rank.seconds[STATE_THREADS] -= moved;
    return rank;
}

static const TreeUsage *usage_of(const Worker *worker)
{
    EACH (thread, worker->threads)
        if ((*thread)->usage)
            return (*thread)->usage->tree;
    return NULL;
}

static double gather_code(Pool *pool, Worker *worker)
{
    EACH (thread, worker->threads)
        EACH (time, (*thread)->code)
            PUSH(pool, worker->code, *time);
    return code_seconds(worker->code, ALL_ACTIVITIES);
}

/*
 * Scales a worker's times down to the run's length. Its samples can stand for a little more than
 * the elapsed time, because the first one stands for time before its own stamp. The samples of
 * several threads that cannot be told apart can stand for much more. In both cases they are taken
 * as shares of the run.
 */
static void fit_into(Worker *worker, double length)
{
    double scale = ratio(length, code_seconds(worker->code, ALL_ACTIVITIES));
    EACH (time, worker->code)
        time->seconds *= fmin(scale, 1);
}

double account_unassigned(const Account *account, const Worker *worker)
{
    double rest = account->length;
    for (State state = 0; state < STATE_COUNT; state++)
        rest -= worker->seconds[state];
    return rest > ROUNDING_SECONDS ? rest : 0;
}

static void add_code_states(Run *run, const Account *account, Worker *worker)
{
    bool are_sampled = source_flag(run, account->source, MEASURE_SLEEPS_ARE_SAMPLED);
    /*
     * Switch records show whether other workers ran meanwhile, which the name of a lock only
     * suggests.
     */
    bool trusts_locks = !account->has_switches && account->workers.count > account->team_count;
    ActivitySet explaining =
        IO_ACTIVITIES | MPI_ACTIVITIES | (trusts_locks ? THREADING_ACTIVITIES : 0);
    if (account->is_timed)
        add_explained_sleeps(run->pool, worker, explaining, are_sampled,
                             account_unassigned(account, worker) -
                                 code_seconds(worker->code, ALL_ACTIVITIES));
    EACH (time, worker->code)
        worker->seconds[activity_state(time->activity)] += time->seconds;
}

/* What is known of a team as a whole, before its remaining time is given to any state. */
typedef struct {
    double least_rest; /* the least time without a state that any of its workers has */
    double active;     /* the workers' time in the states so far, summed */
    double life;       /* the time from its first sample or switch to its last */
    double gaps;       /* the unexplained gaps of the worker with `least_rest` */
} TeamTime;

static TeamTime team_time(const Account *account, Workers team)
{
    TeamTime time = {INFINITY};
    double first = MISSING, last = MISSING;
    EACH (worker, team) {
        double rest = account_unassigned(account, worker), gaps = 0;
        time.active += account->length - rest;
        EACH (thread, worker->threads) {
            first = fmin(first, (*thread)->place->schedule.first);
            last = fmax(last, (*thread)->place->schedule.last);
            gaps += (*thread)->gap_seconds;
            EACH (path, (*thread)->paths)
                gaps += path->asleep_seconds;
        }
        time.gaps = rest < time.least_rest ? gaps : time.gaps;
        time.least_rest = fmin(time.least_rest, rest);
    }
    time.life = last - first;
    return time;
}

/* Threads that keep handing work to each other are all asleep while the next one is woken. */
static bool keeps_waking(Workers team)
{
    const Schedule *schedule = &team.items->thread->schedule;
    return team.count > 1 && schedule->asleep < WAKING_SECONDS * schedule->sleeps &&
           code_seconds(team.items->code, THREADING_ACTIVITIES) >
               WAKING_SHARE * cpu_seconds(team.items);
}

/* Returns the time for which all the workers of a team are known to have slept at once. */
static double team_asleep(Run *run, const Account *account, Workers team, TeamTime time)
{
    if (keeps_waking(team))
        return 0;
    bool is_whole_job = account->team_count == 1 && account->has_switches;
    double watched = is_whole_job ? source_watched(run, account->source) : time.life;
    double most = time.least_rest - fmax(account->length - watched, 0);
    /*
     * The workers' gaps need not coincide. Only the time that their summed activity leaves over
     * must.
     */
    if (!account->has_switches)
        return known_or(fmax(fmin(fmin(most, time.gaps), watched - time.active), 0), 0);
    if (is_whole_job && team.count > 1) {
        double explained = 0;
        EACH (time_in_code, team.items->code)
            explained += time_in_code->origin == FROM_SLEEP ? time_in_code->seconds : 0;
        most = fmin(most, source_measure(run, account->source, MEASURE_ASLEEP_SECONDS) - explained);
    }
    return fmax(most, 0);
}

/* Returns the time that the tool did not watch, or in which it cannot tell what any worker did. */
static double unseen_time(Run *run, const Account *account)
{
    double least = INFINITY;
    EACH (worker, account->workers)
        least = fmin(least, account_unassigned(account, worker));
    double unwatched = account->length - source_watched(run, account->source);
    return account->has_switches ? fmin(least, fmax(unwatched, 0)) : least;
}

/* A worker that is idle while others run waits for them, even if it does so by sleeping. */
static void add_remaining_states(Run *run, Account *account)
{
    for (Worker *first = account->workers.items; first <= &LAST(account->workers);) {
        Workers team = account_team(account, first);
        double asleep = team_asleep(run, account, team, team_time(account, team));
        EACH (worker, team)
            worker->seconds[STATE_ASLEEP] += asleep;
        first += team.count;
    }
    double unseen = unseen_time(run, account);
    EACH (worker, account->workers) {
        worker->seconds[STATE_UNSEEN] = unseen;
        /* A rank whose timers ran for less than the run has waited for the other ranks. */
        bool is_lone_rank = account->is_measured && account->team_count == account->workers.count;
        worker->seconds[is_lone_rank ? STATE_MPI : STATE_THREADS] +=
            account_unassigned(account, worker);
    }
}

static const void *compute_account(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const Places *places = subject;
    const ThreadTimes *times = thread_times_of(run, places);
    Account *account = NEW(run->pool, Account);
    *account =
        (Account){.source = places->source,
                  .places = places,
                  .is_timed = times->is_timed,
                  .is_measured = source_flag(run, places->source, MEASURE_TIMES_ARE_MEASURED),
                  .has_clock = source_flag(run, places->source, MEASURE_SAMPLES_ARE_CLOCK),
                  .workers = choose_workers(run, times)};
    account->team_count = LAST(account->workers).team + 1;
    double longest = 0;
    EACH (worker, account->workers) {
        longest = fmax(longest, gather_code(run->pool, worker));
        worker->usage = usage_of(worker);
        account->has_switches |= known(worker->thread->schedule.running);
    }
    account->length =
        known_or(account->is_timed ? source_duration(run, account->source) : MISSING, longest);
    if (!(account->length > 0))
        return NULL;
    EACH (worker, account->workers)
        fit_into(worker, account->length);
    if (account->is_measured && places->are_from_paths)
        count_polling_as_waiting(run, account->source, account->workers);
    account->hosts = account_for_contention(run, places, account->workers, account->length);
    EACH (worker, account->workers)
        add_code_states(run, account, worker);
    count_logged_io(run, account);
    add_remaining_states(run, account);
    return account;
}

const Account *thread_account(Run *run, const Source *source)
{
    const Places *places = source ? places_sampled(run, source) : NULL;
    return places ? run_memo(run, compute_account, places, 0) : NULL;
}
