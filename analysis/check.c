#include "analysis/check.h"

#include "analysis/catalog.h"
#include "analysis/comparison_words.h"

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
    if (!known(limit))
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

static void add_trial(CiCheck *check, Trial trial)
{
    PUSH(check->pool, check->trials, trial);
    check->result = trial.result > check->result ? trial.result : check->result;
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
    add_trial(check,
              (Trial){requirement->text, is_met ? RESULT_PASSED : RESULT_UNMET, value, text});
}

static Result result_of(Outcome outcome)
{
    if (outcome == OUTCOME_SLOWER)
        return RESULT_SLOWER;
    return outcome == OUTCOME_SAME || outcome == OUTCOME_FASTER ? RESULT_PASSED : RESULT_UNDECIDED;
}

static void try_time(CiCheck *check, const Comparison *comparison)
{
    const RunSet *side = &LAST(comparison->sides);
    check->comparison = comparison;
    if (!comparison->refusal.key)
        add_trial(check, (Trial){"time", result_of(side->test.outcome), side->test.ratio,
                                 side_verdict(check->pool, comparison, side)});
}

void check_against_base(CiCheck *check, RunSet base, const CompareOptions *options)
{
    RunSets sides = {0};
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

static bool is_alike(const CiCheck *check, Run *run, const CompareOptions *options)
{
    return known(run_seconds(run)) &&
           setup_is_comparable(run, check->latest.runs.items[0], options->varying);
}

static void try_drift(CiCheck *check, Runs history, Runs baseline, const CompareOptions *options)
{
    Pool *pool = check->pool;
    EACH (run, baseline)
        if (!is_alike(check, *run, options)) {
            Phrase text = {"drift.unlike", {{"run", UNIT_TEXT, TEXT((*run)->label)}}};
            add_trial(check, (Trial){"drift", RESULT_UNDECIDED, MISSING, text});
            return;
        }
    Gate drift = gate_drift(times_of(pool, baseline), times_of(pool, history),
                            LAST(check->comparison->sides).seconds, options->tolerance);
    Phrase text = {pool_printf(pool, "drift.%s", outcome_name(drift.outcome)),
                   {{"runs", UNIT_COUNT, NUMBER(DRIFT_WINDOW)},
                    {"change", UNIT_FRACTION, NUMBER(fabs(drift.ratio - 1))},
                    {"limit", UNIT_FRACTION, NUMBER(drift.limit - 1)},
                    {"baseline", UNIT_SECONDS, NUMBER(drift.median)}}};
    add_trial(check, (Trial){"drift", result_of(drift.outcome), drift.ratio, text});
}

void check_against_history(CiCheck *check, Store *store, Serials stored, Runs baseline,
                           const CompareOptions *options)
{
    Run **room = NEW_ARRAY(check->pool, Run *, GATE_WINDOW);
    size_t earlier = count_before(check, store, stored), found = 0;
    for (size_t i = earlier; i > 0 && found < GATE_WINDOW; i--) {
        Run *run = run_load(check->pool, store, stored.items[i - 1]);
        run->tuning = check->latest.runs.items[0]->tuning;
        if (is_alike(check, run, options))
            room[GATE_WINDOW - ++found] = run;
    }
    if (!found) {
        Phrase text = {"check.no-history",
                       {{"least", UNIT_COUNT, NUMBER(GATE_LEAST)},
                        {"others", UNIT_COUNT, NUMBER(earlier ? (double)earlier : MISSING)}}};
        add_trial(check, (Trial){"time", RESULT_UNDECIDED, MISSING, text});
        return;
    }
    RunSet history = {"history", {room + GATE_WINDOW - found, found, found}};
    try_time(check, comparison_with_history(check->pool, history, check->latest, options));
    if (baseline.count && !check->comparison->refusal.key)
        try_drift(check, history.runs, baseline, options);
}
