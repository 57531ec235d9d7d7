#include "analysis/history/ci_check.h"

#include "analysis/catalog.h"
#include "analysis/compare/comparison_words.h"
#include "analysis/completeness.h"
#include "analysis/history/history.h"

/*
 * Threads count as lost if at most this share of them remains. A smaller drop is allowed, because a
 * thread near the threshold may count as a worker in one run and as a helper in the next.
 */
#define LOST_THREADS_SHARE 0.75

const char *result_name(Result result)
{
    static const char *const names[] = {
        [RESULT_PASSED] = "passed", [RESULT_UNDECIDED] = "undecided", [RESULT_UNMET] = "unmet",
        [RESULT_SLOWER] = "slower", [RESULT_INVALID] = "invalid",
    };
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
    *requirement = (Requirement){.text = text,
                                 .column = column,
                                 .may_be_below = sign[0] == '<',
                                 .may_equal = may_equal,
                                 .limit = limit};
    return true;
}

static void add_criterion(CiCheck *check, Criterion criterion)
{
    PUSH(check->pool, check->criteria, criterion);
    check->result = criterion.result > check->result ? criterion.result : check->result;
}

static void add_remark(CiCheck *check, const char *name, Result result, Message text)
{
    add_criterion(check,
                  (Criterion){.name = name, .result = result, .value = MISSING, .text = text});
}

size_t check_drop_old_runs(CiCheck *check, Store *store)
{
    Runs newest = history_newest_runs(check->pool, store, check->latest.runs);
    size_t dropped = check->latest.runs.count - newest.count;
    check->latest.runs = newest;
    return dropped;
}

bool check_complete(CiCheck *check, Runs runs)
{
    Message why = runs_why_incomplete(runs);
    if (why.key)
        add_remark(check, "complete", RESULT_INVALID, why);
    return !why.key;
}

/* Returns the finding that explains a poor value of the metric, from the first run that has one. */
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
        if (known(metric_value(*run, metric_named(requirement->column->key))))
            PUSH(check->pool, values, metric_value(*run, metric_named(requirement->column->key)));
    bool is_measured = values.count == check->latest.runs.count;
    double value = is_measured ? sort_for_median(values.items, values.count) : MISSING;
    double limit = requirement->limit;
    bool is_met = value == limit              ? requirement->may_equal
                  : requirement->may_be_below ? value < limit
                                              : value > limit;
    Message text = {
        known(value) ? "check.requirement" : "check.unmeasured",
        {{"requirement", UNIT_CODE, TEXT(requirement->text)},
         {"value", UNIT_TEXT, TEXT(pool_printf(check->pool, "%.6g", value))},
         {"runs", UNIT_COUNT, NUMBER(values.count > 1 ? (double)values.count : MISSING)}}};
    const Finding *cause = is_met ? NULL : cause_of(check->latest.runs, requirement->column->key);
    add_criterion(check, (Criterion){.name = requirement->text,
                                     .result = is_met ? RESULT_PASSED : RESULT_UNMET,
                                     .value = value,
                                     .text = text,
                                     .cause = cause});
}

static Result result_of(Outcome outcome)
{
    if (outcome == OUTCOME_SLOWER)
        return RESULT_SLOWER;
    return outcome == OUTCOME_SAME || outcome == OUTCOME_FASTER ? RESULT_PASSED : RESULT_UNDECIDED;
}

static void add_time(CiCheck *check, const Comparison *comparison)
{
    const ComparedSide *side = &LAST(comparison->sides);
    check->comparison = comparison;
    if (!comparison->refusal.key)
        add_criterion(check, (Criterion){.name = "time",
                                         .result = result_of(side->test.outcome),
                                         .value = side->test.ratio,
                                         .text = side_verdict(check->pool, comparison, side),
                                         .explained = side});
}

/* Returns the median number of working threads per process, or MISSING if no run shows threads. */
static double median_threads(Pool *pool, Runs runs)
{
    Numbers counts = {0};
    EACH (run, runs)
        if (known(setup_threads(*run)))
            PUSH(pool, counts, setup_threads(*run));
    return sort_for_median(counts.items, counts.count);
}

/*
 * Losing threads is a regression, unless the run's duration shows that it cost no time. A sum of
 * CPU time cannot show that, because it stays level when one thread does the work of all.
 */
static void add_lost_threads(CiCheck *check, const CompareOptions *options)
{
    const Comparison *comparison = check->comparison;
    const ComparedSide *side = &LAST(comparison->sides);
    double before = median_threads(check->pool, comparison->sides.items[0].runs);
    double after = median_threads(check->pool, side->runs);
    if (comparison->refusal.key || side->test.outcome == OUTCOME_UNTESTED ||
        setup_varies(options->varying, "threads") || !(after <= LOST_THREADS_SHARE * before))
        return;
    if (run_time_kind(side->typical) <= TIME_LONGEST_THREAD &&
        side->test.ratio <= 1 + options->tolerance)
        return;
    add_remark(
        check, "threads", RESULT_SLOWER,
        (Message){"check.lost-threads",
                  {{"before", UNIT_COUNT, NUMBER(before)}, {"after", UNIT_COUNT, NUMBER(after)}}});
}

/* A side that did different work than its base has not shown that it is as fast. */
static void add_confounder(CiCheck *check)
{
    EACH (difference, check->comparison->setup)
        if (check->result == RESULT_PASSED && difference->confounds &&
            !same(difference->key, "threads"))
            add_remark(check, "setup", RESULT_UNDECIDED,
                       (Message){pool_printf(check->pool, "confound.%s", difference->key)});
}

/*
 * Fails the check if a run was so much faster than the base that it has probably crashed. One such
 * run among the repetitions is enough. Another input or size may explain the gain, so it is exempt.
 */
static bool add_early_end(CiCheck *check, const Comparison *comparison, Strings varying)
{
    if (comparison->refusal.key)
        return false;
    Run *base = comparison->sides.items[0].typical;
    Strings ignored = {0};
    if (!setup_varies(varying, "threads")) /* A run that crashes may never start its threads. */
        PUSH(check->pool, ignored, "threads");
    EACH (run, check->latest.runs) {
        if (!ratio_is_implausible(run_seconds(*run) / run_seconds(base)) ||
            setup_confounder(base, *run, ignored).key)
            continue;
        add_remark(check, "time", RESULT_INVALID,
                   (Message){"check.implausible-base",
                             {{"run", UNIT_TEXT, TEXT((*run)->label)},
                              {"seconds", UNIT_DURATION, NUMBER(run_seconds(*run))},
                              {"base", UNIT_DURATION, NUMBER(run_seconds(base))}}});
        return true;
    }
    return false;
}

void check_against_base(CiCheck *check, ComparedSide base, const CompareOptions *options)
{
    ComparedSides sides = {0};
    PUSH(check->pool, sides, base);
    PUSH(check->pool, sides, check->latest);
    const Comparison *comparison = comparison_of(check->pool, sides, options);
    if (add_early_end(check, comparison, options->varying))
        return;
    add_time(check, comparison);
    add_lost_threads(check, options);
    add_confounder(check);
}

/* Makes a message about `count` runs that were skipped, one of them because of `mismatch`. */
static Message passed_over(const char *key, size_t count, Mismatch mismatch)
{
    return (Message){key,
                     {{"least", UNIT_COUNT, NUMBER(GATE_LEAST)},
                      {"others", UNIT_COUNT, NUMBER(count ? (double)count : MISSING)},
                      {"key", UNIT_TEXT, TEXT(mismatch.key)},
                      {"a", UNIT_CODE, TEXT(mismatch.a)},
                      {"b", UNIT_CODE, TEXT(mismatch.b)}}};
}

/* Works out where the runs that gate_drift() looked at spend more time than the baseline. */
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

/*
 * The baseline's selector, such as @release=2.1, may match other programs and sizes too. Those runs
 * are left out.
 */
static void add_drift(CiCheck *check, Runs history, Runs pinned, Strings varying, double tolerance)
{
    Pool *pool = check->pool;
    Run *latest = check->latest.runs.items[0];
    Runs baseline = {0};
    EACH (run, pinned)
        if (!history_mismatch(*run, latest, varying).key && run_is_complete(*run))
            PUSH(pool, baseline, *run);
    if (!baseline.count) {
        add_remark(check, "drift", RESULT_INVALID,
                   passed_over("drift.unlike", pinned.count,
                               history_mismatch(LAST(pinned), latest, varying)));
        return;
    }
    Gate drift = gate_drift(times_of(pool, baseline), times_of(pool, history),
                            LAST(check->comparison->sides).seconds, tolerance);
    Message text = {pool_printf(pool, "drift.%s", outcome_name(drift.outcome)),
                    {{"runs", UNIT_COUNT, NUMBER(DRIFT_WINDOW)},
                     {"change", UNIT_FRACTION, NUMBER(fabs(drift.ratio - 1))},
                     {"faster", UNIT_COUNT, NUMBER(drift.ratio < 1)},
                     {"limit", UNIT_FRACTION, NUMBER(drift.limit - 1)},
                     {"baseline", UNIT_SECONDS, NUMBER(drift.median)}}};
    Criterion criterion = {
        .name = "drift", .result = result_of(drift.outcome), .value = drift.ratio, .text = text};
    if (drift.outcome == OUTCOME_SLOWER)
        criterion.explained = explain_drift(check, history, baseline, drift, tolerance);
    add_criterion(check, criterion);
}

/* Says why more nights would not let the gate decide. The message has no key if they would. */
static Message why_stuck(const CiCheck *check, const StoredRuns *stored, const History *history)
{
    if (history->never_matures)
        return passed_over("check.setup-changes", history->earlier, history->mismatch);
    if (!stored->selected.count && stored->total >= GATE_LEAST)
        return (Message){"check.empty-history", {{"runs", UNIT_COUNT, NUMBER(stored->total)}}};
    if (history_may_hold_old_runs(stored->store, check->latest.runs))
        return (Message){"check.undated-runs",
                         {{"side", UNIT_TEXT, TEXT(check->latest.label)},
                          {"runs", UNIT_COUNT, NUMBER(check->latest.runs.count)}}};
    return (Message){NULL};
}

void check_against_history(CiCheck *check, const StoredRuns *stored, const CompareOptions *options)
{
    Pool *pool = check->pool;
    CompareOptions any_threads = *options;
    any_threads.varying = setup_also_varying(pool, options->varying, "threads");
    History history =
        history_of(pool, stored->store, stored->selected, check->latest.runs, any_threads.varying);
    Message stuck = why_stuck(check, stored, &history);
    if (stuck.key) {
        add_remark(check, "history", RESULT_INVALID, stuck);
        return;
    }
    if (!history.runs.count) {
        add_remark(check, "time", RESULT_UNDECIDED,
                   passed_over("check.no-history", history.earlier, history.mismatch));
        return;
    }
    ComparedSide base = {.label = "history", .runs = history.runs};
    const Comparison *comparison = comparison_with_history(pool, base, check->latest, options);
    const Gate *gate = comparison->gate;
    if (!comparison->refusal.key && gate_is_implausible(gate)) {
        add_remark(check, "time", RESULT_INVALID,
                   (Message){"check.implausible",
                             {{"side", UNIT_TEXT, TEXT(check->latest.label)},
                              {"seconds", UNIT_DURATION, NUMBER(gate->ratio * gate->median)},
                              {"usual", UNIT_DURATION, NUMBER(gate->median)}}});
        return;
    }
    add_time(check, comparison);
    add_lost_threads(check, options);
    if (stored->baseline.count && !check->comparison->refusal.key)
        add_drift(check, history.runs, stored->baseline, any_threads.varying, options->tolerance);
}
