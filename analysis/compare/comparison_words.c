#include "analysis/compare/comparison_words.h"

#include "analysis/time/places.h"

#define MOST 0.5
#define VISIBLE_GAP 0.01  /* Two efficiencies that differ by less than this look equal. */
#define FEASIBLE_RUNS 100 /* It is useless to advise more runs for each side than this. */

static bool is_code(const Change *change)
{
    return change->kind != ITEM_CATEGORY && change->kind != ITEM_CAUSE && !change->item.is_group;
}

/* Returns the cause, other than computation, that makes up most of the difference, or NULL. */
static const Change *leading_cause(const ComparedSide *side)
{
    EACH (cause, side->changes[ITEM_CAUSE].all) {
        bool is_noise = known(cause->p) && cause->evidence != EVIDENCE_SIGNIFICANT;
        bool has_followed = side->followed != 0 && state_is_off_cpu(cause->item.state);
        if (cause->item.state != STATE_WORKING && !is_noise && !has_followed &&
            cause->change / side->to_explain >= MOST)
            return cause;
    }
    return NULL;
}

/*
 * Returns the argument that says where most of a difference lies. Its name selects the wording.
 * Code that the user can change is preferred to a cause, unless the cause is that the other ranks
 * wait for that code.
 */
static Argument main_cause(const ComparedSide *side)
{
    const Change *cause = leading_cause(side);
    const Change *first = side->main_changes.count ? side->main_changes.items[0] : NULL;
    first = first && first->change / side->to_explain >= MOST ? first : NULL;
    bool is_first_better =
        first && is_code(first) && !(cause && same(cause->item.key, "imbalance"));
    if (cause && !is_first_better)
        return (Argument){cause->item.key, UNIT_SECONDS, NUMBER(cause->change)};
    if (!first)
        return (Argument){NULL};
    if (first->kind == ITEM_CATEGORY || first->kind == ITEM_CAUSE)
        return (Argument){first->item.key ? first->item.key : "computation", UNIT_SECONDS,
                          NUMBER(first->change)};
    if (first->item.is_group)
        return (Argument){"group", UNIT_TEXT, TEXT(first->item.name)};
    return (Argument){first->item.is_waiting ? "runtime" : "code", UNIT_CODE,
                      TEXT(first->item.name)};
}

Message side_verdict(Pool *pool, const Comparison *comparison, const ComparedSide *side)
{
    const ComparedSide *base = comparison->sides.items;
    const TimeTest *test = &side->test;
    bool is_faster = test->ratio < 1, is_even = fabs(test->ratio - 1) < 0.0005;
    double sign = is_faster ? -1 : 1, near = is_faster ? test->high : test->low;
    double far = is_faster ? test->low : test->high;
    bool names_cause = test->outcome != OUTCOME_SAME && test->outcome != OUTCOME_INCONCLUSIVE &&
                       fabs(test->ratio - 1) > comparison->options.tolerance;
    const char *outcome =
        test->outcome == OUTCOME_UNTESTED && is_even ? "even" : outcome_name(test->outcome);
    return (Message){
        pool_printf(pool, "%s.%s", comparison->gate ? "gate" : "compare", outcome),
        {{"side", UNIT_TEXT, TEXT(side->label)},
         {"base", UNIT_TEXT, TEXT(base->label)},
         {"change", UNIT_FRACTION, NUMBER(fabs(test->ratio - 1))},
         {"faster", UNIT_COUNT, NUMBER(is_faster)},
         {"kernels", UNIT_ID, NUMBER(run_time_kind(side->typical) == TIME_GPU_SUM ? 1 : MISSING)},
         {"near", UNIT_FRACTION, NUMBER(sign * (near - 1))},
         {"far", UNIT_FRACTION, NUMBER(sign * (far - 1))},
         {"low", UNIT_FRACTION, NUMBER(fabs(test->low - 1))},
         {"low_is_faster", UNIT_COUNT, NUMBER(test->low < 1)},
         {"high", UNIT_FRACTION, NUMBER(fabs(test->high - 1))},
         {"high_is_faster", UNIT_COUNT, NUMBER(test->high < 1)},
         {"tolerance", UNIT_FRACTION, NUMBER(comparison->options.tolerance)},
         {"runs", UNIT_COUNT, NUMBER(base->runs.count)},
         names_cause ? main_cause(side) : (Argument){NULL}}};
}

Message side_evidence(Pool *pool, const Comparison *comparison, const ComparedSide *side)
{
    const ComparedSide *base = comparison->sides.items;
    Outcome outcome = side->test.outcome;
    bool is_open = outcome == OUTCOME_UNTESTED || outcome == OUTCOME_INCONCLUSIVE;
    bool is_decided = comparison->gate ? outcome != OUTCOME_UNTESTED : !is_open;
    bool is_hopeless = side->runs_to_confirm > FEASIBLE_RUNS;
    bool differ = side->runs_needed != side->runs_to_confirm && side->runs_needed <= FEASIBLE_RUNS;
    return (Message){
        pool_printf(pool, "%s.%s", comparison->gate ? "gate-evidence" : "evidence",
                    is_decided ? "decided" : outcome_name(outcome)),
        {{"before", UNIT_DURATION, NUMBER(base->seconds)},
         {"after", UNIT_DURATION, NUMBER(side->seconds)},
         {"base_runs", UNIT_COUNT, NUMBER(base->runs.count)},
         {"runs", UNIT_COUNT, NUMBER(side->runs.count)},
         {"variation", UNIT_FRACTION, NUMBER(side->test.variation)},
         {"confirm", UNIT_COUNT, NUMBER(is_hopeless ? MISSING : side->runs_to_confirm)},
         {"hopeless", UNIT_COUNT, NUMBER(is_hopeless ? FEASIBLE_RUNS : MISSING)},
         {"assumed", UNIT_FRACTION, NUMBER(side->assumed_variation)},
         {"needed", UNIT_COUNT, NUMBER(differ ? side->runs_needed : MISSING)},
         {"tolerance", UNIT_FRACTION, NUMBER(comparison->options.tolerance)},
         {"limit", UNIT_FRACTION, NUMBER(comparison->gate ? comparison->gate->limit - 1 : MISSING)},
         {"least", UNIT_COUNT, NUMBER(GATE_LEAST)}}};
}

Message side_next_step(Pool *pool, const Comparison *comparison, const ComparedSide *side)
{
    Message message = side_evidence(pool, comparison, side);
    message.key = known(side->runs_to_confirm)
                      ? pool_printf(pool, "settle.%s", outcome_name(side->test.outcome))
                      : NULL;
    return message;
}

Message sides_ranking(Pool *pool, const Comparison *comparison)
{
    if (comparison->options.is_one_job)
        return (Message){.key = "compare.one-job",
                         .arguments = {{"sides", UNIT_COUNT, NUMBER(comparison->sides.count)}}};
    const ComparedSide *best = comparison->sides.items;
    EACH (side, comparison->sides)
        best = side->seconds < best->seconds ? side : best;
    double tolerance = comparison->options.tolerance;
    const ComparedSide *rival = NULL; /* the fastest side that `best` does not beat */
    bool is_tested = true;
    EACH (side, comparison->sides) {
        TimeTest test = test_times(moments_of_logs(times_of(pool, side->runs)),
                                   moments_of_logs(times_of(pool, best->runs)), tolerance);
        is_tested &= test.outcome != OUTCOME_UNTESTED;
        bool is_beaten = time_test_stands_out(&test, tolerance) && test.ratio < 1;
        if (side != best && !is_beaten && (!rival || side->seconds < rival->seconds))
            rival = side;
    }
    return (Message){rival ? "compare.no-best" : "compare.best",
                     {{"side", UNIT_TEXT, TEXT(best->label)},
                      {"rival", UNIT_TEXT, TEXT(rival ? rival->label : NULL)},
                      {"sides", UNIT_COUNT, NUMBER(comparison->sides.count)},
                      {"untested", UNIT_COUNT, NUMBER(is_tested ? MISSING : 1)}}};
}

Message main_changes_opening(const ComparedSide *side)
{
    double explained = 0;
    EACH (change, side->main_changes)
        explained += (*change)->change / side->to_explain;
    return (Message){explained < MOST ? "compare.diffuse" : "compare.behind"};
}

const Change *larger_wait(const ComparedSide *side)
{
    static const ItemKind kinds[] = {ITEM_MPI_CALL, ITEM_FUNCTION};
    EACH (named, side->main_changes)
        if ((*named)->item.is_waiting || (*named)->kind == ITEM_CAUSE)
            return NULL;
    for (size_t i = 0; side->main_changes.count && i < COUNT_OF(kinds); i++)
        EACH (change, side->changes[kinds[i]].all)
            if (change->item.is_waiting && change->change / side->main_changes.items[0]->change > 1)
                return change;
    return NULL;
}

Message main_change_message(const Change *change)
{
    return (Message){"compare.culprit",
                     {{"name", is_code(change) ? UNIT_CODE : UNIT_TEXT, TEXT(change->item.name)},
                      {"detail", UNIT_TEXT, TEXT(is_code(change) ? NULL : change->item.detail)},
                      {"grew", UNIT_COUNT, NUMBER(change->change > 0)},
                      {"change", UNIT_SECONDS, NUMBER(fabs(change->change))}}};
}

Message library_change_message(const ComparedSide *side, const LibraryChange *change)
{
    return (Message){"compare.library",
                     {{"side", UNIT_TEXT, TEXT(side->label)},
                      {"job", UNIT_TEXT, TEXT(activity_name(change->activity))},
                      {"before", UNIT_CODE, TEXT(change->before)},
                      {"after", UNIT_CODE, TEXT(change->after)}}};
}

Message scaling_verdict(const Scaling *scaling)
{
    const Size *last = &LAST(scaling->sizes), *advised = scaling->advised;
    const Size *next = advised == last ? last : advised + 1;
    const char *key = advised == last                   ? "scaling.good"
                      : advised == scaling->sizes.items ? "scaling.poor"
                                                        : "scaling.limited";
    return (Message){
        scaling->kind == SCALING_WEAK && advised == scaling->sizes.items ? "scaling.poor-weak"
                                                                         : key,
        {{"workers", UNIT_COUNT, NUMBER(advised->workers)},
         {"efficiency", UNIT_FRACTION, NUMBER(advised->efficiency)},
         {"next", UNIT_COUNT, NUMBER(next->workers)},
         {"next_efficiency", UNIT_FRACTION, NUMBER(next->efficiency)},
         {"guess", UNIT_TEXT, TEXT(scaling->is_guess ? scaling_kind_name(scaling->kind) : NULL)}}};
}

Message scaling_cause(const Scaling *scaling)
{
    const Size *first = scaling->sizes.items, *last = &LAST(scaling->sizes);
    const struct {
        const char *key;
        double from, to;
    } factors[] = {
        {"scaling.balance", first->load_balance, last->load_balance},
        {"scaling.communication", first->communication_efficiency, last->communication_efficiency},
        {"scaling.computation", first->computation_scaling, last->computation_scaling},
    };
    size_t worst = 0;
    for (size_t i = 1; i < COUNT_OF(factors); i++)
        if (factors[i].to / factors[i].from < factors[worst].to / factors[worst].from)
            worst = i;
    if (scaling->advised == last || !(factors[worst].to < factors[worst].from))
        return (Message){NULL};
    return (Message){factors[worst].key,
                     {{"from", UNIT_FRACTION, NUMBER(factors[worst].from)},
                      {"to", UNIT_FRACTION, NUMBER(factors[worst].to)},
                      {"workers", UNIT_COUNT, NUMBER(last->workers)}}};
}

Message scaling_efficiencies(const Scaling *scaling)
{
    const Size *first = scaling->sizes.items, *last = &LAST(scaling->sizes);
    bool has_global = fabs(last->global_efficiency - last->efficiency) >= VISIBLE_GAP;
    if (!has_global && !(fabs(last->parallel_efficiency - last->efficiency) >= VISIBLE_GAP))
        return (Message){NULL};
    return (Message){
        "scaling.efficiencies",
        {{"workers", UNIT_COUNT, NUMBER(last->workers)},
         {"base", UNIT_COUNT, NUMBER(first->workers)},
         {"efficiency", UNIT_FRACTION, NUMBER(last->efficiency)},
         {"parallel", UNIT_FRACTION, NUMBER(last->parallel_efficiency)},
         {"global", UNIT_FRACTION, NUMBER(has_global ? last->global_efficiency : MISSING)},
         {"lost", UNIT_FRACTION, NUMBER(1 - first->parallel_efficiency)}}};
}

Message scaling_fit(const Scaling *scaling)
{
    double serial = scaling->serial_seconds, whole = serial + scaling->parallel_seconds;
    if (!known(serial))
        return (Message){scaling->kind == SCALING_STRONG ? "amdahl.too-few" : NULL};
    if (!known(scaling->doubled_seconds))
        return (Message){"amdahl.misfit"};
    return (Message){"amdahl.fit",
                     {{"serial", UNIT_SECONDS, NUMBER(serial)},
                      {"fraction", UNIT_PERCENT, NUMBER(100 * serial / whole)},
                      {"doubled", UNIT_COUNT, NUMBER(2 * LAST(scaling->sizes).workers)},
                      {"seconds", UNIT_SECONDS, NUMBER(scaling->doubled_seconds)}}};
}
