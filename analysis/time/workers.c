#include "analysis/time/workers.h"

#include "analysis/timeline/timeline.h"
#include "store/classify/programs.h"

/* A thread with less than this share of the busiest worker's work is always a helper. */
#define LEAST_SHARE 0.01
#define SUBSTANTIAL_SHARE 0.15 /* With this share it is a worker, whatever code it runs. */

/*
 * A main thread only waits for its team if it does less than this share of their work while they
 * work.
 */
#define WAITING_SHARE 0.1

enum { OVERLAP_PARTS = 100 };

/* Progress threads poll in MPI, and idle pools yield or sleep. Neither is work. */
#define NOT_WORK                                                                             \
    (WAITING_ACTIVITIES | ACTIVITY_SET(ACTIVITY_YIELD) | ACTIVITY_SET(ACTIVITY_SLEEP_CALL) | \
     ACTIVITY_SET(ACTIVITY_IDLE_CPU))

/* Tells whether a thread belongs to a process that is not the job's own, such as mpirun. */
static bool thread_is_launcher(const Places *places, const Place *thread)
{
    if (places->has_ranks)
        return !thread->parent->is_rank;
    ProgramRole role = program_role(thread->name);
    return thread->parent && (role == PROGRAM_LAUNCHER || role == PROGRAM_MONITOR);
}

double *worker_work_over_time(Run *run, const Source *source, const Worker *worker, size_t count)
{
    const Timeline *timeline = timeline_in(run, source);
    double *parts = timeline ? NEW_ARRAY(run->pool, double, count) : NULL, sum = 0;
    if (!parts)
        return NULL;
    EACH (thread, worker->threads)
        timeline_add_thread(run, timeline, (*thread)->place->id, ALL_ACTIVITIES & ~NOT_WORK, parts,
                            count);
    for (size_t i = 0; i < count; i++)
        sum += parts[i];
    for (size_t i = 0; i < count && sum > 0; i++)
        parts[i] /= sum;
    return parts;
}

static double sum_over_threads(const Worker *worker, ActivitySet activities)
{
    double seconds = 0;
    EACH (thread, worker->threads)
        seconds += code_seconds((*thread)->code, activities);
    return seconds;
}

static double work_of(const Worker *worker)
{
    return sum_over_threads(worker, ALL_ACTIVITIES & ~NOT_WORK);
}

static const ThreadTime *longest_thread(const Worker *worker)
{
    const ThreadTime *longest = worker->threads.items[0];
    EACH (thread, worker->threads)
        longest = (*thread)->on_cpu > longest->on_cpu ? *thread : longest;
    return longest;
}

static void add_thread(Pool *pool, Worker *worker, const ThreadTime *thread)
{
    PUSH(pool, worker->threads, thread);
    worker->is_in_openmp |= thread->is_in_openmp;
    if (!worker->main && thread->place->is_main)
        worker->main = thread->place;
}

typedef LIST(const ThreadTime *) Threads;

static int by_start(const void *left, const void *right)
{
    const ThreadTime *a = *(const ThreadTime *const *)left, *b = *(const ThreadTime *const *)right;
    int order =
        COMPARE(known_or(a->place->schedule.first, 0), known_or(b->place->schedule.first, 0));
    return order ? order : COMPARE(a, b);
}

/* When a thread ended, and its index in the order of starts. */
typedef struct {
    double time;
    size_t thread;
} Ending;

static int by_end(const void *left, const void *right)
{
    const Ending *a = left, *b = right;
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(b->thread, a->thread);
}

/*
 * Joins threads that ran one after another into workers. Each thread goes to the worker that became
 * idle last before it began, or to a new worker if none is idle.
 */
static Workers chain_threads(Pool *pool, Threads threads)
{
    Workers workers = {0};
    LIST(Ending) endings = {0};
    /* `idle` is a stack, with the worker that became idle last on top. */
    LIST(size_t) worker_of = {0}, idle = {0};
    SORT(threads, by_start);
    for (size_t i = 0; i < threads.count; i++)
        if (threads.items[i]->place->schedule.last >= threads.items[i]->place->schedule.first)
            PUSH(pool, endings, (Ending){threads.items[i]->place->schedule.last, i});
    SORT(endings, by_end);
    size_t ended = 0;
    EACH (thread, threads) {
        double start = (*thread)->place->schedule.first;
        for (; ended < endings.count && endings.items[ended].time < start; ended++)
            PUSH(pool, idle, worker_of.items[endings.items[ended].thread]);
        size_t worker = idle.count && known(start) ? idle.items[--idle.count] : workers.count;
        if (worker == workers.count)
            PUSH(pool, workers, (Worker){0});
        PUSH(pool, worker_of, worker);
        add_thread(pool, &workers.items[worker], *thread);
    }
    return workers;
}

static const Worker *busiest_of(Workers workers, const Worker *except)
{
    const Worker *busiest = NULL;
    double most = -1;
    EACH (worker, workers)
        if (worker != except && work_of(worker) > most) {
            most = work_of(worker);
            busiest = worker;
        }
    return busiest;
}

/*
 * Tells whether the worker's hottest function is one that the busiest worker runs too. It is also
 * true if the tool lists no functions by thread, since nothing then says otherwise.
 */
static bool runs_same_code(Run *run, const Source *source, const Worker *worker,
                           const Worker *busiest)
{
    ThreadFunctions own = thread_functions(run, source, longest_thread(worker)->place->id);
    ThreadFunctions other = thread_functions(run, source, longest_thread(busiest)->place->id);
    EACH (item, own) {
        if (activity_is(item->function->activity, NOT_WORK))
            continue;
        EACH (match, other)
            if (match->function == item->function)
                return match->percent * longest_thread(busiest)->on_cpu >
                       item->percent * longest_thread(worker)->on_cpu;
        return false;
    }
    return !own.count && !longest_thread(worker)->has_switches;
}

static bool is_helper(Run *run, const Places *places, const Worker *worker, const Worker *busiest)
{
    double most = work_of(busiest), work = work_of(worker);
    double in_runtime = sum_over_threads(worker, ACTIVITY_SET(ACTIVITY_OPENMP));
    if (worker->main && (places->has_ranks || sum_over_threads(worker, ACTIVITY_SET(ACTIVITY_MPI)) >
                                                  SUBSTANTIAL_SHARE * most))
        return false;
    if (worker == busiest || work + in_runtime >= SUBSTANTIAL_SHARE * most)
        return false;
    /* A thread that is nearly always in the kernel or in I/O serves the others. */
    double computing = sum_over_threads(worker, WORKING_ACTIVITIES) + in_runtime;
    return computing < LEAST_SHARE * most ||
           !(worker->is_in_openmp || runs_same_code(run, places->source, worker, busiest));
}

static bool only_waits(Run *run, const Source *source, const Worker *main, const Worker *busiest)
{
    const double *own = worker_work_over_time(run, source, main, OVERLAP_PARTS);
    const double *team = worker_work_over_time(run, source, busiest, OVERLAP_PARTS);
    if (!own || main->is_in_openmp)
        return false;
    double meanwhile = 0, own_work = work_of(main), team_work = work_of(busiest);
    for (size_t i = 0; i < OVERLAP_PARTS; i++)
        meanwhile += fmin(own[i] * own_work, team[i] * team_work);
    double polling = sum_over_threads(main, ACTIVITY_SET(ACTIVITY_MPI));
    return meanwhile + polling < WAITING_SHARE * team_work;
}

/*
 * A main thread often sets up, and then sleeps while its team works. It is then joined with one
 * thread of the team into a single worker.
 */
static void join_waiting_main(Run *run, const Source *source, Workers *workers)
{
    Worker *main = workers->items;
    const Worker *busiest = busiest_of(*workers, main);
    if (!main->main || !busiest || !only_waits(run, source, main, busiest))
        return;
    main->waiting_main = main->threads.items[0];
    EACH (thread, busiest->threads)
        add_thread(run->pool, main, *thread);
    size_t index = (size_t)(busiest - workers->items);
    memmove(&workers->items[index], busiest + 1, (--workers->count - index) * sizeof(Worker));
}

static int main_first(const void *left, const void *right)
{
    const Worker *a = left, *b = right;
    int order = (b->main != NULL) - (a->main != NULL);
    return order ? order : COMPARE(a->threads.items[0], b->threads.items[0]);
}

static void add_team(Run *run, const Places *places, Threads threads, Workers *all)
{
    Workers candidates = chain_threads(run->pool, threads), team = {0};
    const Worker *busiest = busiest_of(candidates, NULL);
    EACH (worker, candidates)
        if (!is_helper(run, places, worker, busiest))
            PUSH(run->pool, team, *worker);
    SORT(team, main_first);
    if (team.count > 1)
        join_waiting_main(run, places->source, &team);
    size_t number = all->count ? LAST(*all).team + 1 : 0;
    EACH (worker, team) {
        worker->thread = longest_thread(worker)->place;
        worker->team = number;
        PUSH(run->pool, *all, *worker);
    }
}

/*
 * Tells whether a thread is a launcher or the idle task. Linux gives its idle task the number 0,
 * but some tools number the program's threads from 0, so the number alone does not decide.
 */
static bool is_bystander(const Places *places, const ThreadTime *thread)
{
    const Place *place = thread->place;
    bool is_idle_task =
        place->is_idle_task && (matches_any(place->name ? place->name : "", "swapper*") ||
                                code_seconds(thread->code, WORKING_ACTIVITIES) == 0);
    return place->parent && (is_idle_task || thread_is_launcher(places, place));
}

Workers choose_workers(Run *run, const ThreadTimes *times)
{
    const Places *places = times->places;
    Workers workers = {0};
    Threads team = {0};
    EACH (thread, times->threads) {
        if (is_bystander(places, thread))
            continue;
        if (team.count && places->has_ranks && LAST(team)->place->parent != thread->place->parent) {
            add_team(run, places, team, &workers);
            team.count = 0;
        }
        PUSH(run->pool, team, thread);
    }
    /* If there is only an idle machine or a launcher, that becomes the one worker. */
    if (!team.count)
        PUSH(run->pool, team, times->threads.items);
    add_team(run, places, team, &workers);
    return workers;
}
