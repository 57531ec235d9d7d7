#include "analysis/compare/scaling.h"

#include "analysis/compare/setup.h"
#include "analysis/findings/tuning.h"
#include "analysis/statistics.h"
#include "analysis/time/account.h"
#include "analysis/time/balance.h"
#include "analysis/time/length.h"
#include "store/vocabulary.h"

/*
 * The problem size is taken to be fixed if each worker's work at the largest size is less than this
 * share of its work at the smallest.
 */
#define STRONG_GROWTH 0.75

/* Amdahl's law fits if it misses no size's time by more than this share. */
#define GOOD_FIT 0.1

const char *scaling_kind_name(ScalingKind kind)
{
    return kind == SCALING_WEAK ? "weak" : "strong";
}

static int by_workers(const void *a, const void *b)
{
    return COMPARE(((const Size *)a)->workers, ((const Size *)b)->workers);
}

static bool sort_into_sizes(Pool *pool, Scaling *scaling, Runs runs)
{
    Interner seen = {pool}, ids = {pool};
    EACH (run, runs) {
        double workers = workers_of(*run);
        if (!known(workers) || run_time_kind(*run) > TIME_LONGEST_THREAD)
            return false;
        size_t number = intern(&seen, KEY(workers));
        if (number == scaling->sizes.count)
            PUSH(pool, scaling->sizes, (Size){.workers = workers});
        if (intern_is_new(&ids, span_of(pool_printf(pool, "%s %zu", (*run)->id, number))))
            PUSH(pool, scaling->sizes.items[number].runs, *run);
    }
    SORT(scaling->sizes, by_workers);
    EACH (size, scaling->sizes) {
        size->first = scaling->runs.count;
        EACH (run, size->runs)
            PUSH(pool, scaling->runs, *run);
    }
    return scaling->sizes.count > 1;
}

static bool agree_in(Runs runs, const char *key)
{
    EACH (run, runs)
        if (setup_differs(runs.items[0], *run, key))
            return false;
    return true;
}

/* Returns the spread of the workers' time outside the parallel runtimes. */
static Spread useful_time(Run *run)
{
    const Account *account = account_of(run);
    Spread useful = {0};
    for (size_t i = 0; account && account->is_timed && i < account->workers.count; i++)
        spread_add(&useful, worker_busy(&account->workers.items[i]), 0);
    return spread_result((double)useful.count == workers_of(run) ? useful : (Spread){0});
}

/* Works out the figures of a size that do not depend on the other sizes. */
static void measure(Size *size)
{
    Spread wall = {0};
    Moments logs = {0}, mean = {0}, most = {0};
    EACH (run, size->runs) {
        Spread useful = useful_time(*run);
        spread_add(&wall, run_seconds(*run), 0);
        moments_add(&logs, log(run_seconds(*run)));
        moments_add(&mean, log(spread_mean(useful)));
        moments_add(&most, log(useful.max));
    }
    size->seconds = wall.count == 1 ? wall.max : exp(logs.mean);
    size->fastest = wall.min;
    size->slowest = wall.max;
    size->core_hours = size->seconds * size->workers / 3600;
    size->load_balance = exp(mean.mean - most.mean);
    size->communication_efficiency = exp(most.mean - logs.mean);
    size->parallel_efficiency = exp(mean.mean - logs.mean);
}

static double useful_of(const Size *size)
{
    return size->parallel_efficiency * size->seconds;
}

/*
 * Guesses the kind of scaling from useful time. Instruction counts would mislead, because waiting
 * ranks spin.
 */
static ScalingKind guess_kind(const Scaling *scaling)
{
    const Size *first = &scaling->sizes.items[0], *last = &LAST(scaling->sizes);
    double per_worker =
        known_or(useful_of(last) / useful_of(first), last->seconds / first->seconds);
    /* This limit applies if the sizes lie close together. */
    double halfway = sqrt(first->workers / last->workers);
    return per_worker < fmax(STRONG_GROWTH, halfway) ? SCALING_STRONG : SCALING_WEAK;
}

static void relate(Size *size, const Size *first, ScalingKind kind)
{
    double p = size->workers / first->workers, shrink = kind == SCALING_STRONG ? p : 1;
    size->ideal_speedup = p;
    size->ideal_seconds = first->seconds / shrink;
    size->efficiency = size->ideal_seconds / size->seconds;
    size->speedup = first->seconds / size->seconds;
    size->scaled_speedup = size->efficiency * p;
    size->lost_core_hours = size->core_hours * fmax(1 - size->efficiency, 0);
    size->serial_fraction =
        kind == SCALING_STRONG ? ratio(1 / size->speedup - 1 / p, 1 - 1 / p) : MISSING;
    size->computation_scaling = ratio(useful_of(first) / shrink, useful_of(size));
    size->global_efficiency = size->parallel_efficiency * size->computation_scaling;
    size->fitted_seconds = MISSING;
}

/*
 * The fit minimises the relative errors, so that the long runs at small sizes do not dominate it.
 */
static void fit_amdahl(Scaling *scaling)
{
    double uu = 0, uv = 0, vv = 0, u1 = 0, v1 = 0, worst = 0;
    EACH (size, scaling->sizes) {
        double u = 1 / size->seconds, v = u / size->ideal_speedup;
        uu += u * u, uv += u * v, vv += v * v, u1 += u, v1 += v;
    }
    double serial = (u1 * vv - v1 * uv) / (uu * vv - uv * uv), parallel = (v1 - serial * uv) / vv;
    if (serial < 0)
        serial = 0, parallel = v1 / vv;
    else if (parallel < 0)
        serial = u1 / uu, parallel = 0;
    EACH (size, scaling->sizes) {
        size->fitted_seconds = serial + parallel / size->ideal_speedup;
        worst = fmax(worst, fabs(size->fitted_seconds / size->seconds - 1));
    }
    scaling->serial_seconds = serial;
    scaling->parallel_seconds = parallel;
    if (worst <= GOOD_FIT)
        scaling->doubled_seconds = serial + parallel / (2 * LAST(scaling->sizes).ideal_speedup);
}

static int by_falling_excess(const void *left, const void *right)
{
    const Laggard *a = left, *b = right;
    return a->excess != b->excess ? COMPARE(b->excess, a->excess)
                                  : strcmp(a->item.name, b->item.name);
}

static void try_laggard(Pool *pool, Scaling *scaling, ItemKind kind, ComparedItem item)
{
    const Size *first = &scaling->sizes.items[0], *last = &LAST(scaling->sizes);
    double ideal = item_mean(&item, 0, first->runs.count) * last->ideal_seconds / first->seconds;
    double excess = item_mean(&item, last->first, last->runs.count) - ideal;
    if (!(excess > scaling->lagging_share * last->seconds))
        return;
    Laggard laggard = {kind, item, NEW_ARRAY(pool, double, scaling->sizes.count), excess};
    EACH (size, scaling->sizes)
        laggard.seconds[size - scaling->sizes.items] =
            item_mean(&item, size->first, size->runs.count);
    PUSH(pool, scaling->laggards, laggard);
}

/*
 * Returns false if some run lacks that kind of item. `has_calls` means that the MPI calls have been
 * tried already, so their groups of functions are skipped.
 */
static bool find_laggards(Pool *pool, Scaling *scaling, ItemKind kind, bool has_calls)
{
    MatchedItems matched = match_items(pool, scaling->runs, kind);
    EACH (item, matched.items)
        if (!(item->is_mpi_call && has_calls))
            try_laggard(pool, scaling, kind, *item);
    return matched.items.count > 0;
}

/*
 * Makes an item of the time for which even the longest thread did not run, such as sleep, blocking
 * I/O and start-up.
 */
static ComparedItem off_cpu(Pool *pool, Runs runs)
{
    ComparedItem item = {"[off the CPU]", .values = NEW_ARRAY(pool, double, runs.count)};
    for (size_t i = 0; i < runs.count; i++) {
        const Account *account = sampled_account(runs.items[i]);
        item.values[i] = account && known(source_elapsed(runs.items[i], account->source))
                             ? account_off_cpu(account)
                             : MISSING;
    }
    return item;
}

static void choose_sizes(Scaling *scaling)
{
    scaling->advised = scaling->fastest = scaling->sizes.items;
    EACH (size, scaling->sizes) {
        if (size == scaling->advised + 1 && size->efficiency >= scaling->good_efficiency)
            scaling->advised = size;
        if (size->seconds < scaling->fastest->seconds)
            scaling->fastest = size;
    }
}

const Scaling *scaling_of(Pool *pool, Runs runs, ScalingKind kind)
{
    Scaling *scaling = NEW(pool, Scaling);
    *scaling = (Scaling){kind, kind == SCALING_GUESS, .serial_seconds = MISSING,
                         .parallel_seconds = MISSING, .doubled_seconds = MISSING};
    if ((scaling->is_guess && !agree_in(runs, "program")) || !sort_into_sizes(pool, scaling, runs))
        return NULL;
    const Tuning *tuning = run_tuning(runs.items[0]);
    scaling->good_efficiency = tuning_threshold(tuning, "stops-scaling.efficiency");
    scaling->lagging_share = tuning_threshold(tuning, "fails-to-scale.share");
    EACH (size, scaling->sizes)
        measure(size);
    if (scaling->is_guess)
        scaling->kind = guess_kind(scaling);
    EACH (size, scaling->sizes)
        relate(size, scaling->sizes.items, scaling->kind);
    if (scaling->kind == SCALING_STRONG && scaling->sizes.count >= 3)
        fit_amdahl(scaling);
    scaling->has_one_input = agree_in(runs, "input");
    choose_sizes(scaling);
    bool has_calls = find_laggards(pool, scaling, ITEM_MPI_CALL, false);
    find_laggards(pool, scaling, ITEM_IO_CALL, has_calls);
    if (!find_laggards(pool, scaling, ITEM_FUNCTION, has_calls))
        find_laggards(pool, scaling, ITEM_REGION, has_calls);
    try_laggard(pool, scaling, ITEM_CATEGORY, off_cpu(pool, scaling->runs));
    SORT(scaling->laggards, by_falling_excess);
    return scaling;
}
