#include "analysis/time/thread_time.h"

#include "analysis/run_store.h"
#include "analysis/time/hidden_kernel.h"

/* A thread without its own list of functions is taken to run this many of the run's hottest. */
enum { BORROWED_FUNCTIONS = 50 };

static void add_code(Pool *pool, ThreadTime *thread, const StackFrame *frame, Activity activity,
                     double seconds)
{
    if (!(seconds > 0))
        return;
    PUSH(pool, thread->code, (CodeTime){frame, activity, FROM_SAMPLES, seconds});
    thread->is_in_openmp |= activity == ACTIVITY_OPENMP || (frame && frame->is_in_openmp);
}

static const void *make_flat_frame(Run *run, const void *function, int64_t scope)
{
    (void)scope;
    return flat_frame(run->pool, function);
}

static const char *category_of(const Function *function)
{
    return function->category ? function->category : category_name(function->kind.category);
}

static ThreadFunctions hottest_of_run(Run *run, const Source *source)
{
    ThreadFunctions list = {0};
    EACH (function, functions_in(run, source)->all)
        if (list.count < BORROWED_FUNCTIONS && function->self_percent > 0)
            PUSH(run->pool, list, (ThreadFunction){function, function->self_percent});
    return list;
}

/*
 * Shares a thread's `seconds` in a category among the listed functions of that category. A tool's
 * tables need not agree with each other, and then the categories are trusted. `usual` is the
 * category's percentage in the profile that the list comes from.
 */
static void add_category(Run *run, ThreadTime *thread, ThreadFunctions listed, const char *category,
                         double seconds, double usual)
{
    double percent = 0;
    EACH (item, listed)
        if (same(category_of(item->function), category))
            percent += known_or(item->percent, 0);
    double scale = known_or(ratio(seconds, fmax(percent, usual)), 0);
    EACH (item, listed)
        if (same(category_of(item->function), category))
            add_code(run->pool, thread, run_memo(run, make_flat_frame, item->function, 0),
                     item->function->activity, item->percent * scale);
    if (percent < usual || !(percent > 0))
        add_code(run->pool, thread, NULL, category_activity(category), seconds - percent * scale);
}

static void add_summaries(Run *run, const Places *places, ThreadTime *thread, double seconds,
                          ThreadFunctions of_run)
{
    const Place *place = thread->place;
    ThreadFunctions own = thread_functions(run, places->source, place->id);
    if (!known(place->percents[0])) {
        double rest = seconds;
        EACH (item, own) {
            double part = fmin(known_or(item->percent, 0) / 100 * seconds, rest);
            add_code(run->pool, thread, run_memo(run, make_flat_frame, item->function, 0),
                     item->function->activity, part);
            rest -= part;
        }
        add_code(run->pool, thread, NULL, ACTIVITY_WORK, rest);
        return;
    }
    double sum = 0;
    for (size_t i = 0; i < places->categories.count; i++)
        sum += place->percents[i];
    for (size_t i = 0; i < places->categories.count; i++)
        add_category(run, thread, own.count ? own : of_run, places->categories.items[i],
                     seconds * place->percents[i] / fmax(sum, 100),
                     own.count ? place->percents[i] : places->run.percents[i]);
}

static void add_whole_run(Pool *pool, ThreadTime *thread, const Stacks *stacks, double scale)
{
    for (size_t i = 1; i < stacks->frames.count; i++)
        add_code(pool, thread, &stacks->frames.items[i], stacks->frames.items[i].activity,
                 stacks->weights[i] * scale);
}

/*
 * Off-CPU samples cover every sleep, so the thread ran for the rest of its life. If the sleeps
 * exceed its life, they lie before or after its samples, and it ran for all of its life.
 */
static double seconds_awake(const ThreadTime *thread)
{
    double life = thread->place->schedule.last - thread->place->schedule.first, asleep = 0;
    EACH (path, thread->paths)
        asleep += path->asleep_seconds;
    return asleep > life ? life : life - asleep;
}

/* Returns the seconds that a thread's samples stand for, or MISSING if that is not known. */
static double sampled_seconds(Run *run, const Places *places, const ThreadTime *thread)
{
    double running = thread->place->schedule.running;
    if (known(running) && !hides_kernel_time(run, places))
        return running;
    if (known(thread->place->seconds))
        return fmin(thread->place->seconds, running);
    return source_flag(run, places->source, MEASURE_SLEEPS_ARE_SAMPLED) ? seconds_awake(thread)
                                                                        : MISSING;
}

/*
 * If only some threads have seconds, the weights of the others are taken to be worth as much as
 * theirs.
 */
static double seconds_per_weight(Run *run, const ThreadTimes *times)
{
    double seconds = 0, weight = 0;
    EACH (thread, times->threads) {
        double own = sampled_seconds(run, times->places, thread);
        seconds += known_or(own, 0);
        weight += known(own) ? known_or(thread->place->weight, 0) : 0;
    }
    return ratio(seconds, weight);
}

static void list_threads(Run *run, ThreadTimes *times)
{
    const Places *places = times->places;
    EACH (place, places->threads)
        PUSH(run->pool, times->threads,
             (ThreadTime){.place = *place,
                          .paths = thread_path_times(run, places->source, (*place)->id),
                          .usage = thread_usage(run, places->source, (*place)->id),
                          .has_switches = known((*place)->schedule.running)});
    if (!places->threads.count)
        PUSH(run->pool, times->threads, (ThreadTime){.place = &places->run});
}

static const void *compute_times(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const Places *places = subject;
    ThreadTimes *times = NEW(run->pool, ThreadTimes);
    times->places = places;
    list_threads(run, times);
    double scale = seconds_per_weight(run, times);
    times->is_timed = known(scale) || known(sampled_seconds(run, places, times->threads.items));
    const Stacks *stacks =
        places->are_from_paths ? functions_in(run, places->source)->stacks : NULL;
    ThreadFunctions of_run = hottest_of_run(run, places->source);
    EACH (thread, times->threads) {
        double weight = known_or(thread->place->weight, 1);
        double seconds =
            known_or(sampled_seconds(run, places, thread), weight * known_or(scale, 1));
        if (!stacks)
            add_summaries(run, places, thread, seconds, of_run);
        else if (!places->threads.count)
            add_whole_run(run->pool, thread, stacks, seconds / places->whole_weight);
        EACH (path, thread->paths)
            add_code(run->pool, thread, path->frame, path->frame->activity,
                     seconds * path->weight / weight);
        PathTimes rests = thread_rest_times(run, places->source, thread->place->id);
        EACH (rest, rests)
            add_code(run->pool, thread, NULL, rest->frame->activity,
                     seconds * rest->weight / weight);
        add_hidden_kernel(run, places, thread);
        thread->on_cpu = code_seconds(thread->code, ALL_ACTIVITIES);
    }
    return times;
}

const ThreadTimes *thread_times_of(Run *run, const Places *places)
{
    return run_memo(run, compute_times, places, 0);
}
