#include "analysis/compare/comparison.h"

#include "analysis/compare/same_program.h"
#include "analysis/completeness.h"
#include "analysis/findings/tuning.h"
#include "analysis/metric.h"

/* The least variation that is assumed where the runs are too few to measure it. */
#define ASSUMED_VARIATION 0.05

/* A run is an outlier if it lies this many standard deviations above the side's other runs. */
#define OUTLYING 5

/*
 * Programs whose names start with this many equal characters are compared even if their code
 * differs.
 */
enum { RELATED_PREFIX = 3 };

#define SIDE(side)                             \
    {                                          \
        "side", UNIT_TEXT, TEXT((side)->label) \
    }

Numbers times_of(Pool *pool, Runs runs)
{
    Numbers times = {0};
    EACH (run, runs)
        PUSH(pool, times, run_seconds(*run));
    return times;
}

Runs ordinary_runs(Pool *pool, Runs runs, double limit)
{
    Numbers times = times_of(pool, runs);
    double median = sort_for_median(times.items, times.count);
    Runs ordinary = {0};
    EACH (run, runs)
        if (fabs(log(run_seconds(*run) / median)) <= log(limit))
            PUSH(pool, ordinary, *run);
    return ordinary.count ? ordinary : runs;
}

static void add_caveat(Pool *pool, Comparison *comparison, const char *rule, Message text)
{
    PUSH(pool, comparison->caveats, (ComparisonCaveat){rule, text});
}

/* A second copy of a profile adds no evidence, and would make the noise look smaller. */
static void drop_copies(Pool *pool, Comparison *comparison, ComparedSide *side)
{
    Interner ids = {pool};
    Runs distinct = {0};
    EACH (run, side->runs)
        if (intern_is_new(&ids, span_of((*run)->id)))
            PUSH(pool, distinct, *run);
    size_t copies = side->runs.count - distinct.count;
    if (copies)
        add_caveat(
            pool, comparison, "repeated-run",
            (Message){"compare.copies", {SIDE(side), {"copies", UNIT_COUNT, NUMBER(copies)}}});
    side->runs = distinct;
}

static bool are_like_times(TimeKind a, TimeKind b)
{
    return a == b || (a <= TIME_LONGEST_THREAD && b <= TIME_LONGEST_THREAD);
}

/*
 * Refuses a side whose kind of time differs from that of `base`, the first run of the first side.
 */
static Message unlike_times(const ComparedSide *side, Run *base)
{
    EACH (run, side->runs)
        if (!are_like_times(run_time_kind(base), run_time_kind(*run)))
            return (Message){"refusal.times",
                             {{"run", UNIT_TEXT, TEXT((*run)->label)},
                              {"first", UNIT_TEXT, TEXT(base->label)},
                              {"a", UNIT_TEXT, TEXT(time_kind_name(run_time_kind(base)))},
                              {"b", UNIT_TEXT, TEXT(time_kind_name(run_time_kind(*run)))}}};
    return (Message){NULL};
}

Message side_refusal(const ComparedSide *side, bool needs_time)
{
    Run *first = side->runs.items[0];
    EACH (run, side->runs) {
        Argument name = {"run", UNIT_TEXT, TEXT((*run)->label)};
        Mismatch mismatch = setup_mismatch(first, *run);
        if (needs_time && !known(run_seconds(*run)))
            return (Message){"refusal.no-time", {name}};
        if (mismatch.key)
            return (Message){"refusal.mixed",
                             {SIDE(side),
                              name,
                              {"first", UNIT_TEXT, TEXT(first->label)},
                              {"key", UNIT_TEXT, TEXT(mismatch.key)},
                              {"a", UNIT_TEXT, TEXT(mismatch.a)},
                              {"b", UNIT_TEXT, TEXT(mismatch.b)}}};
    }
    return (Message){NULL};
}

/* A program that was only renamed is no confounder, but a different program is refused. */
static void judge_programs(Pool *pool, Comparison *comparison, SetupDifference *programs)
{
    const ComparedSide *sides = comparison->sides.items;
    programs->confounds = false;
    for (size_t i = 1; i < comparison->sides.count; i++) {
        const char *a = programs->values[0], *b = programs->values[i];
        if (!a || !b || same(a, b))
            continue;
        ProgramMatch match =
            same_program_by_code(pool, sides[0].runs.items[0], sides[i].runs.items[0]);
        programs->confounds |= match != PROGRAMS_SAME;
        if (match == PROGRAMS_DIFFERENT && strncmp(a, b, RELATED_PREFIX) != 0)
            comparison->refusal = (Message){"refusal.programs",
                                            {{"a", UNIT_CODE, TEXT(a)}, {"b", UNIT_CODE, TEXT(b)}}};
    }
}

static void compare_setups(Pool *pool, Comparison *comparison)
{
    size_t count = comparison->sides.count;
    Runs *sides = NEW_ARRAY(pool, Runs, count);
    for (size_t i = 0; i < count; i++)
        sides[i] = comparison->sides.items[i].runs;
    comparison->setup = setup_differences(pool, sides, count, comparison->options.varying);
    const Tuning *tuning = run_tuning(LAST(comparison->sides).typical);
    EACH (row, comparison->setup) {
        if (row->confounds && same(row->key, "program"))
            judge_programs(pool, comparison, row);
        /* For the history gate, the number of working threads is a result and not a setting. */
        row->confounds &= !(comparison->gate && same(row->key, "threads"));
        row->confounds &= !tuning_ignores(tuning, "not-comparable");
        if (row->confounds)
            add_caveat(pool, comparison, "not-comparable",
                       (Message){pool_printf(pool, "confound.%s", row->key)});
        comparison->is_confounded |= row->confounds;
    }
}

static void look_for_outlier(Pool *pool, Comparison *comparison, const ComparedSide *side,
                             Numbers times)
{
    size_t slowest = 0;
    Moments others = {0};
    for (size_t i = 0; i < times.count; i++)
        slowest = times.items[i] > times.items[slowest] ? i : slowest;
    for (size_t i = 0; i < times.count; i++)
        if (i != slowest)
            moments_add(&others, log(times.items[i]));
    double excess = log(times.items[slowest]) - others.mean;
    if (others.count > RUNS_TO_TEST && excess > OUTLYING * sqrt(moments_variance(others)) &&
        excess > 2 * comparison->options.tolerance)
        add_caveat(pool, comparison, "outlier",
                   (Message){"compare.outlier",
                             {SIDE(side),
                              {"run", UNIT_TEXT, TEXT(side->runs.items[slowest]->label)},
                              {"excess", UNIT_FRACTION, NUMBER(expm1(excess))}}});
}

static Moments summarise(Pool *pool, Comparison *comparison, ComparedSide *side)
{
    Numbers times = times_of(pool, side->runs);
    Moments logs = moments_of_logs(times);
    if (!comparison->gate)
        look_for_outlier(pool, comparison, side, times);
    side->ordinary =
        comparison->gate ? ordinary_runs(pool, side->runs, comparison->gate->limit) : side->runs;
    sort_for_median(times.items, times.count);
    side->seconds = times.count == 1 ? times.items[0] : exp(logs.mean);
    EACH (run, side->runs)
        if (run_seconds(*run) == times.items[(times.count - 1) / 2])
            side->typical = *run;
    return logs;
}

static void count_runs_needed(ComparedSide *side, size_t fewest, double tolerance)
{
    Outcome outcome = side->test.outcome;
    if (outcome != OUTCOME_UNTESTED && outcome != OUTCOME_INCONCLUSIVE)
        return;
    double variation = side->assumed_variation =
        fmax(side->test.variation, outcome == OUTCOME_UNTESTED ? ASSUMED_VARIATION : 0);
    double change = fmax(fabs(log(side->test.ratio)), tolerance), more = (double)fewest + 1;
    if (change > 0)
        side->runs_to_confirm = fmax(runs_to_show(change, variation), more);
    if (tolerance > 0)
        side->runs_needed = fmax(runs_to_show(tolerance, variation), more);
}

static double mean_seconds(Runs runs)
{
    Moments times = {0};
    EACH (run, runs)
        moments_add(&times, run_seconds(*run));
    return times.mean;
}

/*
 * The changes are differences of arithmetic means, so the total that they explain must be one too.
 */
void side_explain(Pool *pool, Runs base, ComparedSide *side, double tolerance)
{
    double before = mean_seconds(base), after = mean_seconds(side->ordinary);
    for (ItemKind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        side->changes[kind] =
            changes_between(pool, base, side->ordinary, kind, fmax(before, after));
    side->to_explain = changes_to_explain(&side->changes[ITEM_CAUSE], before, after);
    side->followed = after - before - side->to_explain;
    double change = side->test.ratio - 1;
    if (fabs(change) <= tolerance || change * side->to_explain <= 0)
        return;
    bool is_proven = side->test.outcome == OUTCOME_SLOWER || side->test.outcome == OUTCOME_FASTER;
    side->main_changes = changes_behind(pool, side->changes, side->to_explain, is_proven);
    side->offset = changes_offset(side->changes, side->main_changes, side->to_explain);
    /* A cause that is named already includes the waiting that followed the work. */
    EACH (named, side->main_changes)
        if ((*named)->kind == ITEM_CAUSE)
            side->followed = 0;
}

static void compare_times(Pool *pool, Comparison *comparison)
{
    ComparedSide *base = comparison->sides.items;
    const Gate *gate = comparison->gate;
    double tolerance = comparison->options.tolerance;
    Moments base_logs = summarise(pool, comparison, base);
    TimeKind kind = run_time_kind(base->typical);
    if (kind > TIME_LONGEST_THREAD)
        add_caveat(pool, comparison, "summed-time",
                   (Message){"compare.summed", {{"time", UNIT_TEXT, TEXT(time_kind_name(kind))}}});
    base->test = (TimeTest){OUTCOME_BASE, 1, MISSING, MISSING, MISSING, MISSING};
    for (ComparedSide *side = base + 1; side <= &LAST(comparison->sides); side++) {
        side->test = test_times(base_logs, summarise(pool, comparison, side), tolerance);
        if (gate) {
            base->seconds = gate->median;
            side->seconds = gate->median * gate->ratio;
            side->test =
                (TimeTest){gate->outcome, gate->ratio, MISSING, MISSING, MISSING, gate->variation};
        } else {
            size_t count =
                side->runs.count < base->runs.count ? side->runs.count : base->runs.count;
            count_runs_needed(side, count, tolerance);
        }
        side_explain(pool, base->ordinary, side, tolerance);
        side->libraries = library_changes(pool, base->typical, side->typical);
    }
}

static void find_scaling(Pool *pool, Comparison *comparison)
{
    Runs all = {0};
    CompareOptions *options = &comparison->options;
    EACH (side, comparison->sides)
        EACH (run, side->runs)
            PUSH(pool, all, *run);
    const Scaling *scaling = comparison->scaling = scaling_of(pool, all, options->scaling);
    if (!scaling && options->scaling != SCALING_GUESS)
        add_caveat(pool, comparison, "no-scaling", (Message){"scaling.none"});
    if (!scaling || (scaling->is_guess && !options->expects_sizes))
        return;
    options->varying = setup_also_varying(pool, options->varying, "size");
    if (scaling->kind == SCALING_WEAK)
        options->varying = setup_also_varying(pool, options->varying, "input");
}

static Comparison *compare(Pool *pool, ComparedSides sides, const CompareOptions *options,
                           const Gate *gate)
{
    Comparison *comparison = NEW(pool, Comparison);
    *comparison = (Comparison){.options = *options, .sides = sides, .gate = gate};
    EACH (side, sides)
        if (!comparison->refusal.key)
            comparison->refusal = runs_why_incomplete(side->runs);
    comparison->has_incomplete_run = comparison->refusal.key != NULL;
    if (options->is_one_job)
        add_caveat(pool, comparison, "one-job", (Message){.key = "compare.one-job-remedy"});
    EACH (side, sides) {
        drop_copies(pool, comparison, side);
        side->seconds = side->runs_to_confirm = side->runs_needed = MISSING;
        side->typical = side->runs.items[0];
        /* The runs of a history were checked when they were chosen. */
        if (!comparison->refusal.key && !(gate && side == sides.items))
            comparison->refusal = side_refusal(side, true);
        if (!comparison->refusal.key)
            comparison->refusal = unlike_times(side, sides.items->typical);
    }
    if (!comparison->refusal.key && !gate)
        find_scaling(pool, comparison);
    if (!comparison->refusal.key)
        compare_setups(pool, comparison);
    if (comparison->refusal.key)
        comparison->scaling = NULL;
    else
        compare_times(pool, comparison);
    return comparison;
}

Comparison *comparison_of(Pool *pool, ComparedSides sides, const CompareOptions *options)
{
    return compare(pool, sides, options, NULL);
}

Comparison *comparison_of_runs(Pool *pool, Runs runs, const CompareOptions *options)
{
    ComparedSides sides = {0};
    EACH (run, runs)
        PUSH(pool, sides, (ComparedSide){(*run)->label, {run, 1, 1}});
    return comparison_of(pool, sides, options);
}

Comparison *comparison_with_history(Pool *pool, ComparedSide history, ComparedSide latest,
                                    const CompareOptions *options)
{
    Numbers before = times_of(pool, history.runs), now = times_of(pool, latest.runs);
    Gate *gate = NEW(pool, Gate);
    *gate = gate_test(before.items, before.count, sort_for_median(now.items, now.count),
                      options->tolerance);
    ComparedSides sides = {0};
    PUSH(pool, sides, history);
    PUSH(pool, sides, latest);
    return compare(pool, sides, options, gate);
}
