#include "analysis/compare/comparison_findings.h"

#include "analysis/findings/rules/rule.h"

/*
 * A side is free of a finding if this share of its runs pass the rule. The margin keeps a finding
 * that is near its threshold from coming and going.
 */
#define FREE_SHARE 0.75

enum { LAGGARD_LIMIT = 5 };

const Rule comparison_rules[] = {
    {"not-comparable", .is_caveat = true},
    {"regression"},
    {"stops-scaling"},
    {"fails-to-scale"},
    {NULL},
};

/* Compared items have only a name, so the function or region that is blamed belongs to no run. */
static Blame blame(Pool *pool, ItemKind kind, const ComparedItem *item)
{
    const char *name = item_exported_name(item);
    Function *function = NEW(pool, Function);
    Region *region = NEW(pool, Region);
    function->name = region->name = region->path = name;
    region->is_rest = item->tool_name != NULL;
    if (kind == ITEM_MPI_CALL || kind == ITEM_IO_CALL)
        return (Blame){.call = name};
    if (kind == ITEM_REGION)
        return (Blame){.region = region};
    return (Blame){.function = kind == ITEM_CATEGORY || kind == ITEM_CAUSE ? NULL : function};
}

/* Adds the finding and returns it, or returns NULL if the user ignores its rule. */
static Finding *add(Pool *pool, Findings *findings, const Tuning *tuning, Finding finding)
{
    if (tuning_ignores(tuning, finding.rule))
        return NULL;
    Finding *kept = NEW(pool, Finding);
    *kept = finding;
    kept->share = finding.seconds / finding.whole;
    kept->severity = severity_of(kept->share, tuning);
    PUSH(pool, *findings, kept);
    return kept;
}

Findings regression_findings(Pool *pool, const Comparison *comparison)
{
    Findings findings = {0};
    const ComparedSide *base = comparison->sides.items;
    EACH (side, comparison->sides) {
        if (comparison->is_confounded || side->test.outcome != OUTCOME_SLOWER)
            continue;
        const Change *first = side->main_changes.count ? side->main_changes.items[0] : NULL;
        add(pool, &findings, run_tuning(side->typical),
            (Finding){"regression", .seconds = side->seconds - base->seconds,
                      .whole = side->seconds, .confidence = CONFIDENCE_HIGH,
                      .at = first ? blame(pool, first->kind, &first->item) : (Blame){0},
                      .evidence = {{"side", UNIT_TEXT, TEXT(side->label)},
                                   {"base_seconds", UNIT_SECONDS, NUMBER(base->seconds)},
                                   CODE_ARG("name", first ? first->item.name : NULL)}});
    }
    return findings;
}

/* Returns the mean of a metric over a side's runs, or MISSING if any run lacks it. */
static double side_mean(const ComparedSide *side, MetricKey key)
{
    double sum = 0;
    EACH (run, side->runs)
        sum += metric_value(*run, key);
    return sum / (double)side->runs.count;
}

/*
 * Returns the time that a faster clock would shorten. That leaves out waiting for ranks, and sleep.
 */
static double working_seconds(const ComparedSide *side)
{
    return side->seconds * known_or(side_mean(side, METRIC_PARALLEL_EFFICIENCY), 1) *
           fmin(known_or(side_mean(side, METRIC_CPUS_UTILISED), 1), 1);
}

Findings clock_findings(Pool *pool, const Comparison *comparison)
{
    Findings findings = {0};
    const ComparedSide *base = comparison->sides.items;
    double usual = side_mean(base, METRIC_GHZ);
    for (const ComparedSide *side = base + 1; side <= &LAST(comparison->sides); side++) {
        const Tuning *tuning = run_tuning(side->typical);
        double slow = side_mean(side, METRIC_GHZ),
               seconds = working_seconds(side) * (1 - slow / usual);
        /* The kernel's cycles may not have been counted, which would look like a low clock rate. */
        double at_most = slow / (1 - known_or(side_mean(side, METRIC_SYSTEM_PERCENT), 0) / 100);
        if (comparison->is_confounded ||
            !(at_most < tuning_threshold(tuning, "slow-clock.ratio") * usual) ||
            fmin(side->seconds, base->seconds) <
                tuning_threshold(tuning, "counters.shortest_run") ||
            !(seconds >= tuning_threshold(tuning, "findings.least_share") * side->seconds))
            continue;
        add(pool, &findings, tuning,
            (Finding){"slow-clock", "reference", seconds, .whole = side->seconds,
                      .confidence = CONFIDENCE_MEDIUM,
                      .evidence = {{"side", UNIT_TEXT, TEXT(side->label)},
                                   {"base", UNIT_TEXT, TEXT(base->label)},
                                   {"slow", UNIT_NUMBER, NUMBER(slow)},
                                   {"usual", UNIT_NUMBER, NUMBER(usual)}}});
    }
    return findings;
}

/* Tells whether some size takes clearly longer than a smaller size that does the same work. */
static bool gets_slower(const Scaling *scaling, const Tuning *tuning)
{
    double shortest = INFINITY;
    EACH (size, scaling->sizes) {
        if (size->seconds > tuning_threshold(tuning, "stops-scaling.rise") * shortest)
            return scaling->kind == SCALING_STRONG;
        shortest = fmin(shortest, size->seconds);
    }
    return false;
}

static const Finding *add_stop(Pool *pool, Findings *findings, const Scaling *scaling,
                               const Tuning *tuning, Confidence confidence)
{
    const Size *worst = scaling->sizes.items;
    EACH (size, scaling->sizes)
        worst = size->efficiency < worst->efficiency ? size : worst;
    bool is_slower = gets_slower(scaling, tuning);
    if (scaling->advised == &LAST(scaling->sizes) && !is_slower)
        return NULL;
    Finding *stop =
        add(pool, findings, tuning,
            (Finding){"stops-scaling", is_slower ? "slower" : NULL,
                      fmax(worst->seconds - worst->ideal_seconds, 0), .whole = worst->seconds,
                      .confidence = confidence,
                      .evidence = {COUNT_ARG("workers", worst->workers),
                                   COUNT_ARG("advised", scaling->advised->workers),
                                   SHARE_ARG("efficiency", worst->efficiency),
                                   {"core_hours", UNIT_NUMBER, NUMBER(worst->lost_core_hours)}}});
    if (stop && is_slower)
        stop->severity = SEVERITY_CRITICAL;
    return stop;
}

Findings scaling_findings(Pool *pool, const Scaling *scaling)
{
    Findings findings = {0};
    const Size *last = &LAST(scaling->sizes);
    const Tuning *tuning = run_tuning(scaling->runs.items[0]);
    Confidence confidence = scaling->is_guess ? CONFIDENCE_MEDIUM : CONFIDENCE_HIGH;
    if (scaling->is_guess && scaling->kind == SCALING_STRONG && !scaling->has_one_input)
        confidence = CONFIDENCE_LOW;
    const Finding *stop = add_stop(pool, &findings, scaling, tuning, confidence);
    for (size_t i = 0; i < scaling->laggards.count && i < LAGGARD_LIMIT; i++) {
        const Laggard *laggard = &scaling->laggards.items[i];
        bool is_waiting = laggard->item.is_waiting || laggard->kind == ITEM_MPI_CALL;
        const char *variant = laggard->kind == ITEM_CATEGORY ? "idle"
                              : is_waiting                   ? "waiting"
                                                             : NULL;
        double seconds = laggard->seconds[scaling->sizes.count - 1];
        add(pool, &findings, tuning,
            (Finding){"fails-to-scale", variant,
                      fmin(laggard->excess, stop ? stop->seconds : INFINITY),
                      .whole = last->seconds, .confidence = confidence, .parent = stop,
                      .at = blame(pool, laggard->kind, &laggard->item),
                      .evidence = {CODE_ARG("name", laggard->item.name),
                                   COUNT_ARG("workers", last->workers),
                                   {"takes", UNIT_SECONDS, NUMBER(seconds)},
                                   {"ideal", UNIT_SECONDS, NUMBER(seconds - laggard->excess)}}});
    }
    return findings;
}

static const Finding *finding_in(Run *run, const char *rule)
{
    EACH (finding, diagnosis_of(run)->findings)
        if (same((*finding)->rule, rule))
            return *finding;
    return NULL;
}

static bool is_free_of(Run *run, const char *rule)
{
    EACH (passed, diagnosis_of(run)->passed)
        if (same(*passed, rule))
            return true;
    return false;
}

static bool sets_apart(const char *rule, const ComparedSide *side, const ComparedSide *other)
{
    double having = 0, free = 0;
    EACH (run, side->runs)
        having += finding_in(*run, rule) != NULL;
    EACH (run, other->runs)
        free += is_free_of(*run, rule);
    return 2 * having > (double)side->runs.count && free >= FREE_SHARE * (double)other->runs.count;
}

Findings findings_only_in(Pool *pool, const ComparedSide *side, const ComparedSide *other)
{
    Findings findings = {0};
    Interner seen = {pool};
    Runs runs = runs_joined(pool, (Runs){(Run *[]){side->typical}, 1}, side->runs);
    EACH (run, runs)
        EACH (finding, diagnosis_of(*run)->findings)
            if (intern_is_new(&seen, span_of((*finding)->rule)) &&
                sets_apart((*finding)->rule, side, other))
                PUSH(pool, findings, *finding);
    return findings;
}
