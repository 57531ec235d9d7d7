/*
 * Adds the call paths of a timed profile to the writer of samples, within a budget of cells. A cell
 * is one path in one thread.
 *
 * Past the budget, only the paths in which some thread spends most time are kept by thread. Each
 * thread's time in the others is added up by kind of activity. So the totals of every path, the
 * states of every thread and the extremes of every function stay exact at any size.
 */
#include "store/write/timers/parts.h"

enum { CELL_BUDGET = 150000, FEWEST_KEPT = 12 };

typedef struct {
    size_t path, cells;
    double most; /* the most seconds that any thread spent in it */
} PathSize;

/* The time of each thread in the paths of one kind that are not kept. */
typedef struct {
    uint32_t example; /* one such path, by its number in the writer of samples */
    double *seconds;
} Rest;

typedef struct {
    Timers *timers;
    size_t threads;
    bool *is_kept;                                   /* by path */
    double *wholes, *seconds, *visits, *in_function; /* by thread */
    Interner kinds;
    LIST(Rest) rests; /* indexed by the number in `kinds` */
} RollUp;

static bool is_shown(const TimedProfile *profile, size_t path)
{
    return profile->paths.items[path].is_sample == profile->has_samples;
}

static int by_falling_time(const void *left, const void *right)
{
    const PathSize *a = left, *b = right;
    return a->most != b->most ? COMPARE(b->most, a->most) : COMPARE(a->path, b->path);
}

static void choose_kept_paths(RollUp *roll)
{
    const Timers *timers = roll->timers;
    LIST(PathSize) sizes = {0};
    for (size_t path = 0; path < timers->profile->paths.count; path++) {
        if (!is_shown(timers->profile, path))
            continue;
        PathSize size = {.path = path};
        timed_row(timers, path, FIGURE_SECONDS, roll->seconds);
        for (size_t i = 0; i < roll->threads; i++) {
            roll->wholes[i] += roll->seconds[i];
            size.cells += roll->seconds[i] > 0;
            size.most = roll->seconds[i] > size.most ? roll->seconds[i] : size.most;
        }
        PUSH(timers->pool, sizes, size);
    }
    SORT(sizes, by_falling_time);
    size_t cells = 0;
    for (size_t i = 0; i < sizes.count; i++) {
        cells += sizes.items[i].cells;
        roll->is_kept[sizes.items[i].path] = i < FEWEST_KEPT || cells <= CELL_BUDGET;
    }
}

static void add_figures(const Timers *timers, Sample sample, double seconds, double visits)
{
    sample.weight = seconds;
    if (timers->profile->has_samples)
        sample.count = visits;
    else
        sample.visits = visits;
    if (seconds > 0 || visits > 0)
        samples_add(timers->samples, &sample);
}

static double *rest_for(RollUp *roll, const Sample *sample)
{
    const Timers *timers = roll->timers;
    uint32_t path = samples_path(timers->samples, sample);
    unsigned kind = samples_path_kind(timers->samples, path);
    size_t number = intern(&roll->kinds, KEY(kind));
    if (number == roll->rests.count)
        PUSH(timers->pool, roll->rests,
             (Rest){.example = path, .seconds = NEW_ARRAY(timers->pool, double, roll->threads)});
    return roll->rests.items[number].seconds;
}

static void add_path(RollUp *roll, size_t path)
{
    Timers *timers = roll->timers;
    timed_row(timers, path, FIGURE_SECONDS, roll->seconds);
    timed_row(timers, path, FIGURE_VISITS, roll->visits);
    Sample sample = timed_sample(timers, path);
    double *rest = roll->is_kept[path] ? NULL : rest_for(roll, &sample);
    double seconds = 0, visits = 0; /* the part that is not kept by thread */
    for (size_t i = 0; i < roll->threads; i++) {
        roll->in_function[i] += roll->seconds[i];
        if (!rest && roll->seconds[i] > 0) {
            sample.thread = (uint32_t)i + 1;
            add_figures(timers, sample, roll->seconds[i], roll->visits[i]);
            continue;
        }
        seconds += roll->seconds[i];
        visits += roll->visits[i];
        if (rest)
            rest[i] += roll->seconds[i];
    }
    sample.thread = 0;
    add_figures(timers, sample, seconds, visits);
}

static void add_function(RollUp *roll, PathList paths)
{
    const Timers *timers = roll->timers;
    memset(roll->in_function, 0, roll->threads * sizeof(double));
    EACH (path, paths)
        if (is_shown(timers->profile, *path))
            add_path(roll, *path);
    ThreadSpread spread = {0};
    for (size_t i = 0; i < roll->threads; i++)
        if (roll->in_function[i] > 0)
            spread_add_thread(&spread, roll->in_function[i], roll->wholes[i]);
    samples_set_spread(timers->samples, timers->frames[paths.items[0]], spread);
}

void add_timed_paths(Timers *timers)
{
    Pool *pool = timers->pool;
    size_t threads = timers->profile->threads.count;
    RollUp roll = {.timers = timers,
                   .threads = threads,
                   .is_kept = NEW_ARRAY(pool, bool, timers->profile->paths.count),
                   .wholes = NEW_ARRAY(pool, double, threads),
                   .seconds = NEW_ARRAY(pool, double, threads),
                   .visits = NEW_ARRAY(pool, double, threads),
                   .in_function = NEW_ARRAY(pool, double, threads),
                   .kinds = {.pool = pool}};
    choose_kept_paths(&roll);
    EACH (paths, timers->functions)
        add_function(&roll, *paths);
    for (size_t i = 0; i < threads; i++) {
        samples_keep_thread(timers->samples, (uint32_t)i + 1);
        EACH (rest, roll.rests)
            if (rest->seconds[i] > 0)
                samples_add_rest(timers->samples, (uint32_t)i + 1, rest->example, rest->seconds[i]);
    }
}
