#include "analysis/time/sleep_calls.h"

/* These calls wait for a file system whatever their arguments are. */
#define SYNC_CALLS "*sync*"
#define FILE_CALLS \
    SYNC_CALLS     \
    "|open|close|stat|unlink|rename|mkdir|readdir|ftruncate|fallocate|sendfile|io_getevents"

/* A process in one of these calls waits for its children, whose own calls tell more. */
#define PARENT_CALLS "wait|sigsuspend"

#define CLEAR_MAJORITY 0.6
enum { LEAST_SIGHTINGS = 4 };

static void add_thread(Pool *pool, SleepCalls *calls, const ThreadUsage *thread)
{
    EACH (sleep, thread->sleeps) {
        SleepCall *sum = NULL;
        EACH (call, *calls)
            sum = same(call->name, sleep->name) && same(call->target, sleep->target) ? call : sum;
        if (!sum) {
            PUSH(pool, *calls, (SleepCall){.name = sleep->name, .target = sleep->target});
            sum = &LAST(*calls);
        }
        sum->seconds += sleep->seconds;
        sum->sightings += known_or(sleep->sightings, 0);
    }
}

static int longest_first(const void *a, const void *b)
{
    const SleepCall *left = a, *right = b;
    int order = COMPARE(right->seconds, left->seconds);
    return order ? order : strcmp(left->name, right->name);
}

static SleepCalls calls_of_threads(Pool *pool, const Worker *worker)
{
    SleepCalls calls = {0};
    EACH (thread, worker->threads)
        if (*thread != worker->waiting_main && (*thread)->usage)
            add_thread(pool, &calls, (*thread)->usage);
    SORT(calls, longest_first);
    return calls;
}

/*
 * Only the main and the busy threads count. Progress threads and idle pools sleep all the time, and
 * hold nothing up.
 */
static SleepCalls calls_of_tree(Pool *pool, const TreeUsage *tree)
{
    SleepCalls calls = {0};
    const ThreadUsage *busiest = busiest_thread_usage(tree);
    EACH (thread, tree->threads)
        if ((*thread)->is_main || thread_usage_is_substantial(*thread, busiest))
            add_thread(pool, &calls, *thread);
    EACH (call, calls)
        if (matches_any(call->name, PARENT_CALLS))
            call->seconds = call->sightings = 0;
    SORT(calls, longest_first);
    return calls;
}

static bool is_for_files(const SleepCall *call)
{
    return same(call->target, "file") || matches_any(call->name, FILE_CALLS);
}

static SleepCauses causes_in(SleepCalls calls)
{
    SleepCauses causes = {0};
    double sightings = 0, io = 0, rest = 0;
    EACH (call, calls) {
        sightings += call->sightings;
        *(is_for_files(call) ? &io : &rest) += call->seconds;
        if (is_for_files(call) && !causes.io_call)
            causes.io_call = call->name;
        if (!is_for_files(call) && !causes.other.name)
            causes.other = *call;
    }
    if (sightings < LEAST_SIGHTINGS || !(io + rest > 0))
        return (SleepCauses){.is_known = false};
    if (!(causes.other.seconds > CLEAR_MAJORITY * rest) ||
        causes.other.sightings < LEAST_SIGHTINGS || same(causes.other.name, "other"))
        causes.other = (SleepCall){.name = NULL};
    causes.is_known = true;
    causes.io_share = io / (io + rest);
    return causes;
}

SleepCauses sleep_causes(const Worker *worker)
{
    if (!worker->usage)
        return (SleepCauses){.is_known = false};
    Pool *pool = pool_new();
    SleepCalls calls = calls_of_threads(pool, worker);
    bool is_parent = calls.count && matches_any(calls.items[0].name, PARENT_CALLS);
    if (!worker->threads.count || is_parent)
        calls = calls_of_tree(pool, worker->usage);
    SleepCauses causes = causes_in(calls);
    causes.is_sync = causes.io_call && matches_any(causes.io_call, SYNC_CALLS);
    /* A parent also waits while its children work, so their call is named but no share is given. */
    if (is_parent)
        causes = (SleepCauses){.is_known = true, .other = causes.other};
    pool_free(pool);
    return causes;
}
