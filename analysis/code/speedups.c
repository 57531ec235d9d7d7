#include "analysis/code/speedups.h"

#include "analysis/code/objects.h"
#include "analysis/time/places.h"
#include "store/vocabulary.h"

const char *what_if_key(WhatIf change)
{
    static const char *const keys[] = {"no_scalar_integer", "fp_vectorised", "fully_vectorised",
                                       "only_fp"};
    return keys[change];
}

static int by_falling_gain(const void *left, const void *right)
{
    const CurvePoint *a = left, *b = right;
    return a->gain != b->gain ? COMPARE(b->gain, a->gain) : COMPARE(a->loop, b->loop);
}

void curve_accumulate(Curve *curve)
{
    SORT(*curve, by_falling_gain);
    double gain = 0;
    EACH (point, *curve) {
        gain += point->gain;
        point->speedup = ratio(1, 1 - gain);
    }
}

static const void *compute_curve(Run *run, const void *source, int64_t change)
{
    Curve *curve = NEW(run->pool, Curve);
    EACH (loop, loops_in(run, source)->all)
        if (known(loop_gain(loop, (WhatIf)change)))
            PUSH(run->pool, *curve, (CurvePoint){loop, loop_gain(loop, (WhatIf)change)});
    curve_accumulate(curve);
    return curve;
}

const Curve *speedup_curve(Run *run, const Source *source, WhatIf change)
{
    return run_memo(run, compute_curve, source, change);
}

/* Gains too small to print must not add loops to the count. */
static double printed_gain(const CurvePoint *point)
{
    return round(point->speedup * 1e4) / 1e4 - 1;
}

/* Returns how many loops give 80 % of the whole gain, or 0 for an empty curve. */
static size_t curve_loops80(const Curve *curve)
{
    for (size_t i = 0; i < curve->count; i++)
        if (printed_gain(&curve->items[i]) >= 0.8 * printed_gain(&LAST(*curve)))
            return i + 1;
    return curve->count;
}

double curve_speedup(const Curve *curve)
{
    return curve->count ? LAST(*curve).speedup : MISSING;
}

static double loops80(Run *run, const Source *source, WhatIf change)
{
    size_t count = curve_loops80(speedup_curve(run, source, change));
    return count ? (double)count : MISSING;
}

#define WHAT_IF_FUNCTIONS(name, change)                           \
    static double speedup_##name(Run *run, const Source *source)  \
    {                                                             \
        return curve_speedup(speedup_curve(run, source, change)); \
    }                                                             \
    static double loops80_##name(Run *run, const Source *source)  \
    {                                                             \
        return loops80(run, source, change);                      \
    }

WHAT_IF_FUNCTIONS(no_scalar_integer, IF_NO_SCALAR_INTEGER)
WHAT_IF_FUNCTIONS(fp_vectorised, IF_FP_VECTORISED)
WHAT_IF_FUNCTIONS(fully_vectorised, IF_FULLY_VECTORISED)
WHAT_IF_FUNCTIONS(only_fp, IF_ONLY_FP)

/*
 * Branches keep a loop from being vectorised. If the model does not say what that costs, half of
 * the loop's time is assumed.
 */
double saving_without_branches(const Loop *loop)
{
    if (loop->body || !loop->level || !(known(loop->path_count) || loop->paths.count))
        return MISSING;
    bool is_branchy = loop->is_innermost && loop->path_count > 2;
    return is_branchy ? known_or(loop_saving(loop, IF_FULLY_VECTORISED), 0.5) : 0;
}

static double speedup_flow(Run *run, const Source *source)
{
    double gain = MISSING;
    EACH (loop, loops_in(run, source)->all)
        gain = add_known(gain, loop->self_percent / 100 * saving_without_branches(loop));
    return ratio(1, 1 - gain);
}

static double access_efficiency(Run *run, const Source *source)
{
    double sum = 0, weight = 0;
    EACH (loop, loops_in(run, source)->all)
        if (known(loop->access_efficiency * loop->self_percent)) {
            sum += loop->access_efficiency * loop->self_percent;
            weight += loop->self_percent;
        }
    return ratio(sum, weight);
}

/* User code is the executable, and the libraries that the user gave categories of their own. */
static double user_code(Run *run, const Source *source)
{
    const Places *places = places_sampled(run, source);
    if (!places)
        return MISSING;
    double percent = place_percent(places, &places->run, category_name(CATEGORY_BINARY));
    EACH (name, places->categories)
        if (category_named(*name) == CATEGORY_COUNT && !same(*name, CATEGORY_TBB))
            percent += place_percent(places, &places->run, *name);
    return percent;
}

/*
 * Divides the longest thread's time by the longest time outside the parallel runtimes, or with
 * `is_balanced` by the mean.
 */
static double speedup_without_runtimes(Run *run, const Source *source, bool is_balanced)
{
    const Places *places = places_sampled(run, source);
    if (!places)
        return MISSING;
    double longest = 0, sum = 0, count = 0;
    EACH (thread, places->threads) {
        /* A process without a rank is a launcher, which ONE View leaves out too. */
        if (places->has_ranks && !(*thread)->parent->is_rank)
            continue;
        double useful = (*thread)->seconds * (1 - place_waiting_percent(places, *thread) / 100);
        longest = fmax(longest, useful);
        sum += known_or(useful, 0);
        count += known(useful);
    }
    return ratio(places->run.seconds, is_balanced ? ratio(sum, count) : longest);
}

static double speedup_runtime(Run *run, const Source *source)
{
    return speedup_without_runtimes(run, source, false);
}

static double speedup_balance(Run *run, const Source *source)
{
    return speedup_without_runtimes(run, source, true);
}

/*
 * Each figure has two specs. The first computes it, and the second falls back on the tool's own
 * value.
 */
/* clang-format off */
#define FIGURE(way, ...) {{__VA_ARGS__}, way}, {{__VA_ARGS__}}
#define SPEEDUP(key, function, heading, help) \
    FIGURE(.compute = (function), key, heading, UNIT_FACTOR, help, .good = 1.1, .bad = 2)
#define WHAT_IF(name, heading, help) \
    SPEEDUP("speedup_" #name, speedup_##name, heading, help), \
    FIGURE(.compute = loops80_##name, "loops80_" #name, "Nb Loops to get 80%", UNIT_COUNT)

const MetricSpec speedup_metrics[] = {
    {{"profiled_seconds", "Profiled Time", UNIT_SECONDS,
      "The time that the profile covers, in its longest thread."},
     "SELECT coalesce((SELECT value FROM measure WHERE source = ?1 AND key = 'profiled_seconds'),"
     " (SELECT max(seconds) FROM thread WHERE source = ?1))"},
    FIGURE("SELECT sum(self_percent) FROM loop WHERE source = ?1",
           "loops_percent", "Time in analyzed loops", UNIT_PERCENT,
           "The share of the samples in loops. Under 30 %, tuning loops can gain little.",
           .good = 30, .bad = 15),
    FIGURE("SELECT sum(self_percent * (level IN ('Innermost', 'Single'))) FROM loop"
           " WHERE source = ?1",
           "innermost_loops_percent", "Time in analyzed innermost loops", UNIT_PERCENT,
           "The share of the samples in loops that contain no other loop. Those are the easiest to tune.",
           .good = 15, .bad = 5),
    FIGURE(.compute = user_code, "user_code_percent", "Time in user code", UNIT_PERCENT,
           "The share in the executable, and in libraries that were named as the user's own."),
    FIGURE(.compute = objects_score, "compiler_score", "Compilation Options Score", UNIT_PERCENT,
           "The share of the checks on optimisation and target flags that the code passes, weighted by its time.",
           .good = 75, .bad = 50),
    FIGURE(.compute = access_efficiency, "array_access_efficiency", "Array Access Efficiency",
           UNIT_PERCENT, "100 if all loops access memory contiguously, and 0 if all accesses are indirect.",
           .good = 75, .bad = 50),
    SPEEDUP("speedup_perfect_flow", speedup_flow, "Perfect Flow Complexity",
            "If branches kept no innermost loop from being vectorised."),
    SPEEDUP("speedup_perfect_runtime", speedup_runtime, "Perfect OpenMP + MPI + Pthread",
            "If no time were spent in the parallel runtimes."),
    SPEEDUP("speedup_perfect_balance", speedup_balance,
            "Perfect OpenMP + MPI + Pthread + Perfect Load Distribution",
            "If the work were also shared evenly. Idle helper threads inflate it."),
    WHAT_IF(no_scalar_integer, "No Scalar Integer",
            "If loops had no address or other scalar integer arithmetic."),
    WHAT_IF(fp_vectorised, "FP Vectorised",
            "If all floating-point arithmetic in loops were vectorised."),
    WHAT_IF(fully_vectorised, "Fully Vectorised", "If the loops' loads and stores were vectorised as well as their arithmetic."),
    WHAT_IF(only_fp, "Only FP Arithmetic", "If loops did nothing but floating-point arithmetic."),
    {{NULL}},
};
/* clang-format on */

void add_curve_rows(Table *table, WhatIf change, const Curve *curve)
{
    EACH (point, *curve)
        table_add(table, VALUES(TEXT(what_if_key(change)), NUMBER(point - curve->items + 1),
                                NUMBER(point->speedup), NUMBER(point->loop->number),
                                TEXT(point->loop->module), TEXT(point->loop->location)));
}

static void fill_curves(Table *table)
{
    for (WhatIf change = 0; change < WHAT_IF_COUNT; change++)
        add_curve_rows(table, change, speedup_curve(table->run, table->source, change));
}

const Column curve_columns[] = {
    {"change", "Change", UNIT_TEXT},
    {"loops", "Loops", UNIT_COUNT},
    {"speedup", "Speedup", UNIT_FACTOR, "Of the program, with that many loops changed."},
    {"id", "Loop", UNIT_ID, "The last of them."},
    {"module", "Module", UNIT_CODE},
    {"source", "Source", UNIT_CODE},
    {NULL},
};

const TableSpec speedup_curves_table = {
    .name = "speedup_curves",
    .help = "the program's speedup as one loop after another is improved",
    .columns = curve_columns,
    .needs = "loop_model",
    .fill = fill_curves,
    .is_large = true,
};
