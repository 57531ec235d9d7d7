#include "analysis/history/ci_check.h"

#include "analysis/catalog.h"
#include "analysis/compare/comparison_words.h"

const char *result_name(Result result)
{
    static const char *const names[] = {"passed", "undecided", "unmet", "slower"};
    return names[result];
}

static const Column *metric_column(Span key)
{
    for (const MetricSpec *const *list = catalog_metrics; *list; list++)
        for (const MetricSpec *spec = *list; spec->column.key; spec++)
            if (span_is(key, spec->column.key))
                return &spec->column;
    return NULL;
}

bool requirement_parse(Pool *pool, const char *text, Requirement *requirement, Error *error)
{
    const char *sign = text + strcspn(text, "<>");
    Span key = span_trim(span_between(text, sign));
    bool may_equal = sign[0] && sign[1] == '=';
    double limit = sign[0] ? parse_number(span_of(sign + 1 + may_equal)) : MISSING;
    if (!known(limit) || !key.length || span_ends(key, "="))
        return fail(error,
                    "cannot read the requirement '%s'. Write a metric, one of < <= > >= and a "
                    "number, in quotes: 'load_balance>=0.8'.",
                    text);
    const Column *column = metric_column(key);
    if (!column)
        return fail(error, "there is no metric '%s'. `report --format json` lists a run's metrics.",
                    span_copy(pool, key));
    if (column->unit == UNIT_FRACTION && limit > 2)
        return fail(error, "%s runs from 0 to 1, so write %g for %g %%.", column->key, limit / 100,
                    limit);
    *requirement = (Requirement){text, column, sign[0] == '<', may_equal, limit};
    return true;
}

static void add_criterion(CiCheck *check, Criterion criterion)
{
    PUSH(check->pool, check->criteria, criterion);
    check->result = criterion.result > check->result ? criterion.result : check->result;
}

/* The finding that explains a poor value of the metric, in the first run that has one. */
static const Finding *cause_of(Runs runs, const char *metric)
{
    static const struct {
        const char *metrics, *rule;
    } causes[] = {
        {"load_balance|parallel_efficiency|mpi_percent", "rank-imbalance"},
        {"communication_efficiency|parallel_efficiency|mpi_percent", "communication"},
    };
    EACH (run, runs)
        EACH (finding, diagnosis_of(*run)->findings)
            for (size_t i = 0; i < COUNT_OF(causes); i++)
                if (matches_any(metric, causes[i].metrics) &&
                    same((*finding)->rule, causes[i].rule))
                    return *finding;
    return NULL;
}

void check_requirement(CiCheck *check, const Requirement *requirement)
{
    Numbers values = {0};
    EACH (run, check->latest.runs)
        if (known(metric_value(*run, requirement->column->key)))
            PUSH(check->pool, values, metric_value(*run, requirement->column->key));
    double value = sort_for_median(values.items, values.count), limit = requirement->limit;
    bool is_met = value == limit              ? requirement->may_equal
                  : requirement->may_be_below ? value < limit
                                              : value > limit;
    Phrase text = {
        known(value) ? "check.requirement" : "check.unmeasured",
        {{"requirement", UNIT_CODE, TEXT(requirement->text)},
         {"value", UNIT_TEXT, TEXT(pool_printf(check->pool, "%.6g", value))},
         {"runs", UNIT_COUNT, NUMBER(values.count > 1 ? (double)values.count : MISSING)}}};
    const Finding *cause = is_met ? NULL : cause_of(check->latest.runs, requirement->column->key);
    add_criterion(check, (Criterion){requirement->text, is_met ? RESULT_PASSED : RESULT_UNMET,
                                     value, text, .cause = cause});
}

static Result result_of(Outcome outcome)
{
    if (outcome == OUTCOME_SLOWER)
        return RESULT_SLOWER;
    return outcome == OUTCOME_SAME || outcome == OUTCOME_FASTER ? RESULT_PASSED : RESULT_UNDECIDED;
}

static void try_time(CiCheck *check, const Comparison *comparison)
{
    const ComparedSide *side = &LAST(comparison->sides);
    check->comparison = comparison;
    if (!comparison->refusal.key)
        add_criterion(check, (Criterion){"time", result_of(side->test.outcome), side->test.ratio,
                                         side_verdict(check->pool, comparison, side), side});
}

void check_against_base(CiCheck *check, ComparedSide base, const CompareOptions *options)
{
    ComparedSides sides = {0};
    PUSH(check->pool, sides, base);
    PUSH(check->pool, sides, check->latest);
    try_time(check, comparison_of(check->pool, sides, options));
}

/* How many of the stored runs come before the first that is being checked. */
static size_t count_before(const CiCheck *check, Store *store, Serials stored)
{
    size_t count = stored.count;
    EACH (run, check->latest.runs) {
        int64_t serial = runs_find(store, (*run)->id);
        for (size_t i = 0; i < count; i++)
            count = stored.items[i] == serial ? i : count;
    }
    return count;
}

/* What keeps an earlier run from being held against the one that is checked. */
static Mismatch obstacle_of(const CiCheck *check, Run *run, const CompareOptions *options)
{
    Run *latest = check->latest.runs.items[0];
    Mismatch obstacle = setup_confounder(run, latest, options->varying);
    if (!obstacle.key && !known(run_seconds(run)))
        return (Mismatch){"clock", "none", time_kind_name(run_time_kind(latest))};
    return obstacle;
}

/* `count` runs were passed over, and `obstacle` is that of the newest. */
static void add_unlike(CiCheck *check, const char *name, const char *key, size_t count,
                       Mismatch obstacle)
{
    Phrase text = {key,
                   {{"least", UNIT_COUNT, NUMBER(GATE_LEAST)},
                    {"others", UNIT_COUNT, NUMBER(count ? (double)count : MISSING)},
                    {"key", UNIT_TEXT, TEXT(obstacle.key)},
                    {"a", UNIT_CODE, TEXT(obstacle.a)},
                    {"b", UNIT_CODE, TEXT(obstacle.b)}}};
    add_criterion(check, (Criterion){name, RESULT_UNDECIDED, MISSING, text});
}

/* What the runs that gate_drift() looked at spend more than the baseline. */
static const ComparedSide *explain_drift(CiCheck *check, Runs history, Runs baseline, Gate drift,
                                         double tolerance)
{
    Pool *pool = check->pool;
    Runs recent = {0};
    for (size_t back = 1; back < DRIFT_WINDOW && back <= history.count; back++)
        PUSH(pool, recent, history.items[history.count - back]);
    PUSH(pool, recent, LAST(check->comparison->sides).typical);
    double limit = check->comparison->gate->limit;
    ComparedSide *side = NEW(pool, ComparedSide);
    side->ordinary = ordinary_runs(pool, recent, limit);
    side->test = (TimeTest){drift.outcome, drift.ratio};
    side_explain(pool, ordinary_runs(pool, baseline, limit), side, tolerance);
    return side;
}

/* A selector such as @release=2.1 may well hold other programs and sizes too. */
static void try_drift(CiCheck *check, Runs history, Runs pinned, const CompareOptions *options)
{
    Pool *pool = check->pool;
    Runs baseline = {0};
    EACH (run, pinned)
        if (!obstacle_of(check, *run, options).key)
            PUSH(pool, baseline, *run);
    if (!baseline.count) {
        add_unlike(check, "drift", "drift.unlike", pinned.count,
                   obstacle_of(check, LAST(pinned), options));
        return;
    }
    Gate drift = gate_drift(times_of(pool, baseline), times_of(pool, history),
                            LAST(check->comparison->sides).seconds, options->tolerance);
    Phrase text = {pool_printf(pool, "drift.%s", outcome_name(drift.outcome)),
                   {{"runs", UNIT_COUNT, NUMBER(DRIFT_WINDOW)},
                    {"change", UNIT_FRACTION, NUMBER(fabs(drift.ratio - 1))},
                    {"limit", UNIT_FRACTION, NUMBER(drift.limit - 1)},
                    {"baseline", UNIT_SECONDS, NUMBER(drift.median)}}};
    Criterion criterion = {"drift", result_of(drift.outcome), drift.ratio, text};
    if (drift.outcome == OUTCOME_SLOWER)
        criterion.explained = explain_drift(check, history, baseline, drift, options->tolerance);
    add_criterion(check, criterion);
}

void check_against_history(CiCheck *check, Store *store, Serials stored, Runs baseline,
                           const CompareOptions *options)
{
    Run **room = NEW_ARRAY(check->pool, Run *, GATE_WINDOW);
    size_t earlier = count_before(check, store, stored), found = 0;
    Mismatch newest = {NULL};
    for (size_t i = earlier; i > 0 && found < GATE_WINDOW; i--) {
        Run *run = run_load(check->pool, store, stored.items[i - 1]);
        run->tuning = check->latest.runs.items[0]->tuning;
        Mismatch obstacle = obstacle_of(check, run, options);
        if (!obstacle.key)
            room[GATE_WINDOW - ++found] = run;
        else if (!newest.key || (same(newest.key, "program") && !same(obstacle.key, "program")))
            newest = obstacle; /* a run of the same program says more */
    }
    if (!found) {
        add_unlike(check, "time", "check.no-history", earlier, newest);
        return;
    }
    ComparedSide history = {"history", {room + GATE_WINDOW - found, found, found}};
    try_time(check, comparison_with_history(check->pool, history, check->latest, options));
    if (baseline.count && !check->comparison->refusal.key)
        try_drift(check, history.runs, baseline, options);
}
