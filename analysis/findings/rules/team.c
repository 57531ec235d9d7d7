#include "analysis/findings/rules/team.h"

#define BUSY_ACTIVITIES (WORKING_ACTIVITIES | IO_ACTIVITIES | KERNEL_ACTIVITIES)

/* A function is not serial if another worker spends this share of the main thread's time in it. */
#define SHARED 0.1

/*
 * Two workers have the same job if they spend this share of their work in the same named functions.
 */
#define SURELY_SAME_JOB 0.7

/*
 * With this share they may have the same job. The stages of a pipeline share as much, so the
 * pattern of their work over time must decide.
 */
#define SAME_JOB 0.3

/* A thread that nothing holds back runs for this share of the time while it has any work. */
#define FLAT_OUT 0.75

/*
 * The run is divided into few parts, so that sampling noise is not mistaken for time spent alone.
 */
enum { TIME_PARTS = 24 };

/* The stages of a shell pipeline are different programs, which need not take equally long. */
static bool is_same_program(const Worker *a, const Worker *b)
{
    const Place *first = a->thread->parent, *second = b->thread->parent;
    return first == second || same(first->parts.items[0]->name, second->parts.items[0]->name);
}

static Team team_of(Run *run, const Account *account)
{
    Team team = {.account = account};
    const Worker *busiest = account_busiest(account);
    Workers all = account_team(account, busiest);
    EACH (worker, all)
        if (is_same_program(worker, busiest))
            PUSH(run->pool, team.workers, worker);
    if (team.workers.count < 2)
        return team;
    /* Separate processes are all main threads, and none of them leads the others. */
    const Worker *first = team.workers.items[0], *second = team.workers.items[1];
    team.main = first->main && (!second->main || first->waiting_main) ? first : NULL;
    return team;
}

Team check_team(RuleContext *context)
{
    const Account *account = check_samples(context);
    if (!account)
        return (Team){0};
    Team team = team_of(context->run, account);
    if (!account->places->are_mixed && team.workers.count >= 2)
        return team;
    check_needs(context, account->places->are_mixed ? "thread-times" : "threads");
    return (Team){0};
}

/* A worker's busy seconds by function. Time in the kernel counts for the routine that caused it. */
typedef struct {
    Interner keys;
    LIST(double) seconds;
    double sum;
} FunctionTimes;

static const Function *function_of(const CodeTime *time)
{
    if (!time->frame || !activity_is(time->activity, BUSY_ACTIVITIES))
        return NULL;
    return time->frame->leaf->is_kernel && time->frame->routine ? time->frame->routine->function
                                                                : time->frame->leaf;
}

static FunctionTimes function_times(Pool *pool, const Worker *worker)
{
    FunctionTimes times = {{pool}};
    EACH (time, worker->code) {
        const Function *function = function_of(time);
        if (!function)
            continue;
        size_t index = intern(&times.keys, KEY(function->id));
        if (index == times.seconds.count)
            PUSH(pool, times.seconds, 0);
        times.seconds.items[index] += time->seconds;
        times.sum += time->seconds;
    }
    return times;
}

static double seconds_under(const FunctionTimes *times, Span key)
{
    size_t index = intern_find(&times->keys, key);
    return index < times->seconds.count ? times->seconds.items[index] : 0;
}

/*
 * Tells whether a worker runs at full speed and then stops, as a thread does that runs out of work.
 */
static bool works_in_bursts(Run *run, const Team *team, const Worker *worker)
{
    const double *parts = worker_work_over_time(run, team->account->source, worker, TIME_PARTS);
    double concentration = 0;
    for (size_t i = 0; parts && i < TIME_PARTS; i++)
        concentration += parts[i] * parts[i];
    double runnable = worker_busy(worker) + worker_ready(worker);
    return !parts || concentration * runnable > FLAT_OUT * team->account->length / TIME_PARTS;
}

/*
 * All the unnamed code of a library counts as one function. In such code, only the pattern of work
 * over time can tell jobs apart.
 */
bool has_same_job(Run *run, const Team *team, const Worker *worker, const Worker *busiest)
{
    Pool *pool = pool_new();
    FunctionTimes own = function_times(pool, worker), other = function_times(pool, busiest);
    const Functions *functions = functions_in(run, team->account->source);
    double shared = 0, named = 0;
    for (size_t i = 0; i < own.seconds.count && other.sum > 0; i++) {
        Span key = own.keys.keys.items[i];
        double part = fmin(own.seconds.items[i] / own.sum, seconds_under(&other, key) / other.sum);
        shared += part;
        named += function_find(functions, *(const int64_t *)key.at)->is_named ? part : 0;
    }
    pool_free(pool);
    if (!(own.sum > 0 && other.sum > 0) || named >= SURELY_SAME_JOB)
        return true;
    return shared >= SAME_JOB && works_in_bursts(run, team, worker);
}

/*
 * Returns, for each of the main thread's functions, the longest time that another worker spent in
 * it.
 */
static const double *longest_in_others(Pool *pool, const Team *team, const FunctionTimes *own)
{
    double *longest = NEW_ARRAY(pool, double, own->seconds.count);
    for (size_t w = 1; w < team->workers.count; w++) {
        Pool *scratch = pool_new();
        FunctionTimes other = function_times(scratch, team->workers.items[w]);
        for (size_t i = 0; i < other.seconds.count; i++) {
            size_t index = intern_find(&own->keys, other.keys.keys.items[i]);
            if (index < own->seconds.count)
                longest[index] = fmax(longest[index], other.seconds.items[i]);
        }
        pool_free(scratch);
    }
    return longest;
}

/*
 * Returns how much more the main thread worked than any other, summed over the parts of the run in
 * which it worked most.
 */
static double time_ahead(Run *run, const Team *team)
{
    const Source *source = team->account->source;
    const double *own = worker_work_over_time(run, source, team->main, TIME_PARTS);
    double others[TIME_PARTS] = {0}, ahead = 0;
    if (!own)
        return MISSING;
    for (size_t w = 1; w < team->workers.count; w++) {
        const Worker *worker = team->workers.items[w];
        const double *parts = worker_work_over_time(run, source, worker, TIME_PARTS);
        for (size_t i = 0; i < TIME_PARTS; i++)
            others[i] = fmax(others[i], parts[i] * worker_busy(worker));
    }
    for (size_t i = 0; i < TIME_PARTS; i++)
        ahead += fmax(own[i] * worker_busy(team->main) - others[i], 0);
    return ahead;
}

/*
 * A main thread that is busy for longer than the others may have a serial part, or a larger share
 * of the parallel work. Its functions tell these cases apart, and the time stamps tell whether the
 * others were idle meanwhile. Time in functions that a tool did not list counts as serial as far as
 * the others slept.
 */
static SerialPart find_serial_part(Run *run, const Team *team)
{
    SerialPart serial = {0};
    FunctionTimes own = function_times(run->pool, team->main);
    const double *others = longest_in_others(run->pool, team, &own);
    bool has_own_list = thread_functions(run, team->account->source, team->main->thread->id).count;
    EACH (time, team->main->code) {
        const Function *function = has_own_list ? function_of(time) : NULL;
        size_t index = function ? intern_find(&own.keys, KEY(function->id)) : NOT_FOUND;
        if (function &&
            (time->frame->is_serial || others[index] <= SHARED * own.seconds.items[index]))
            PUSH(run->pool, serial.code, *time);
    }
    double longest = 0, least_idle = INFINITY;
    for (size_t w = 1; w < team->workers.count; w++) {
        const Worker *worker = team->workers.items[w];
        longest = fmax(longest, code_seconds(worker->code, ALL_ACTIVITIES));
        least_idle = fmin(least_idle, worker_waiting(worker));
    }
    serial.seconds = code_seconds(serial.code, ALL_ACTIVITIES);
    double unlisted = worker_busy(team->main) - (has_own_list ? own.sum : 0);
    double lead = code_seconds(team->main->code, ALL_ACTIVITIES & ~MPI_ACTIVITIES) - longest;
    serial.seconds += fmax(fmin(lead - serial.seconds, unlisted), 0);
    serial.seconds = fmin(fmin(serial.seconds, least_idle), time_ahead(run, team));
    return serial;
}

static const void *compute_serial_part(Run *run, const void *account, int64_t scope)
{
    (void)scope;
    Team team = team_of(run, account);
    SerialPart *serial = NEW(run->pool, SerialPart);
    if (team.main)
        *serial = find_serial_part(run, &team);
    return serial;
}

SerialPart serial_part_of(Run *run, const Team *team)
{
    return *(const SerialPart *)run_memo(run, compute_serial_part, team->account, 0);
}
