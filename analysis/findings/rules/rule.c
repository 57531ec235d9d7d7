#include "analysis/findings/rules/rule.h"

#include <assert.h>

#include "analysis/findings/rules/rates.h"
#include "analysis/run_store.h"

/* Each list has a line of its own, so that adding one changes no other line. */
/* clang-format off */
const Rule *const rule_sets[] = {
    rank_rules,
    communication_rules,
    message_rules,
    region_rules,
    thread_rules,
    io_rules,
    file_rules,
    kernel_rules,
    library_rules,
    off_cpu_rules,
    core_rules,
    loop_rules,
    rate_rules,
    counter_rules,
    gpu_rules,
    allocation_rules,
    comparison_rules,
    instrumentation_rules,
    caveat_rules,
    NULL,
};
/* clang-format on */

double threshold(const RuleContext *context, const char *name)
{
    if (!strchr(name, '.'))
        name = pool_printf(context->run->pool, "%s.%s", context->rule->name, name);
    return tuning_threshold(context->tuning, name);
}

void *check_needs(RuleContext *context, const char *needs)
{
    context->needs = needs;
    return NULL;
}

static double samples_per_second(const Places *places)
{
    double samples = 0, seconds = 0;
    EACH (thread, places->threads) {
        samples += (*thread)->samples;
        seconds += (*thread)->seconds;
    }
    return ratio(samples, seconds);
}

void check_against(RuleContext *context, const Source *source, double whole)
{
    const Places *places = places_sampled(context->run, source);
    context->source = source;
    context->whole = whole;
    context->samples = places ? whole * samples_per_second(places) : MISSING;
    context->is_timed = true;
}

/*
 * Returns the measurement that would give times by rank. If the samples show a program without MPI,
 * no measurement would, and the need is "mpi-use".
 */
static const char *need_for_ranks(Run *run)
{
    const Places *places = places_of(run);
    if (known(metric_value(run, METRIC_MPI_PERCENT)))
        return "rank-times";
    bool is_without = places && !places->has_ranks &&
                      place_percent(places, &places->run, category_name(CATEGORY_MPI)) == 0;
    return is_without ? "mpi-use" : "mpi";
}

static double job_ranks(Run *run)
{
    return fmax(metric_value(run, METRIC_RANKS), metric_value(run, METRIC_RANKS_DECLARED));
}

void check_on_ranks(RuleContext *context, double count)
{
    if (count < job_ranks(context->run))
        context->seen_ranks = count;
}

const Balance *check_ranks(RuleContext *context, size_t least)
{
    const Balance *balance = balance_of(context->run, 0);
    if (!balance)
        return check_needs(context, need_for_ranks(context->run));
    if (balance->ranks.count < least)
        return check_needs(context, "ranks");
    if (!(balance->length >= threshold(context, "findings.shortest_mpi_run")))
        return check_needs(context, "longer-run");
    check_against(context, balance->source, balance->length);
    check_on_ranks(context, (double)balance->ranks.count);
    return balance;
}

const BalanceBounds *check_bounds(RuleContext *context)
{
    const BalanceBounds *bounds =
        same(context->needs, "rank-times") ? balance_bounds_of(context->run) : NULL;
    if (!bounds || bounds->wall < threshold(context, "findings.shortest_mpi_run"))
        return NULL;
    check_against(context, bounds->source, bounds->wall);
    return bounds;
}

const Account *check_samples(RuleContext *context)
{
    const Account *account = sampled_account(context->run);
    if (!account || account_shows_only_launcher(account))
        return check_needs(context, "samples");
    if (source_measure(context->run, account->source, MEASURE_SAMPLES_ARE_TIME) == 0)
        return check_needs(context, "time-samples");
    if (source_flag(context->run, account->source, MEASURE_LACKS_ROWS))
        check_needs(context, "samples"); /* A rule may fire, but not pass. */
    check_against(context, account->source, account->length);
    context->is_timed = account->is_timed;
    if (!account->is_timed)
        context->samples =
            account->length *
            known_or(ratio(account->places->run.samples, account->places->run.weight),
                     metric_in(context->run, account->source, METRIC_SAMPLES) / account->length);
    return account;
}

void check_sees_libraries(RuleContext *context, const Account *account)
{
    if (account->is_measured ||
        source_flag(context->run, account->source, MEASURE_SEES_ONLY_EXECUTABLE))
        check_needs(context, "sampler");
}

const Account *check_samples_or_usage(RuleContext *context)
{
    const Account *usage = sampled_account(context->run) ? NULL : usage_account(context->run);
    if (!usage || !usage->has_waits)
        return check_samples(context);
    if (usage->length < threshold(context, "counters.shortest_run"))
        return check_needs(context, "longer-run");
    check_against(context, usage->source, usage->length);
    return usage;
}

static bool is_larger(const Finding *finding, const Finding *other)
{
    return !other || finding->share > other->share;
}

/*
 * A note without a cost is only a hint. A finding that was nested under it could not become the
 * verdict.
 */
static bool is_hint(const Finding *finding)
{
    return finding->is_note && !known(finding->share);
}

const Finding *check_found(const RuleContext *context, const char *rules)
{
    const Finding *largest = NULL;
    EACH (item, *context->fired)
        if (matches_any((*item)->rule, rules) && !is_hint(*item) && is_larger(*item, largest))
            largest = *item;
    return largest;
}

static const Finding *parent_for(const RuleContext *context, const Finding *finding)
{
    const Rule *rule = context->rule;
    const Finding *parent = NULL;
    EACH (item, *context->fired) {
        const Finding *other = *item;
        bool fits = !rule->stays_in_function ||
                    (finding->at.function && other->at.function == finding->at.function);
        if (rule->parents && matches_any(other->rule, rule->parents) && fits && !is_hint(other) &&
            is_larger(other, parent))
            parent = other;
    }
    return parent;
}

/*
 * If rank numbers are only assumed, this adds the process id and the host, by which the user can
 * find the rank.
 */
static void identify_rank(const RuleContext *context, Blame *at)
{
    Run *run = context->run;
    if (!at->rank || !source_flag(run, context->source, MEASURE_RANKS_ARE_ASSUMED))
        return;
    EACH_ROW (row, run->store,
              "SELECT pid, name FROM process AS p LEFT JOIN node AS n ON n.source = ?1"
              " AND n.id = p.node WHERE p.source = ?1 AND rank = ?2",
              VALUES(NUMBER(context->source->id), NUMBER(*at->rank))) {
        at->pid = query_id(&row, 0);
        at->host = pool_copy(run->pool, query_text(&row, 1));
    }
}

Finding *check_fire(RuleContext *context, Finding finding)
{
    finding.share = ratio(finding.seconds, context->whole);
    if (finding.share < threshold(context, "findings.least_share") && !context->rule->finds_failure)
        return NULL;
    if (finding.share * context->samples < threshold(context, "findings.least_samples"))
        return check_needs(context, "more-samples");
    finding.rule = context->rule->name;
    finding.confidence = context->rule->confidence;
    finding.is_cause = context->rule->is_cause;
    finding.source = context->source;
    finding.whole = context->is_timed ? context->whole : MISSING;
    finding.seconds = context->is_timed ? finding.seconds : MISSING;
    finding.samples = finding.share * context->samples;
    if (context->seen_ranks > 0) {
        finding_add(&finding, COUNT_ARG("seen_ranks", context->seen_ranks));
        finding_add(&finding, COUNT_ARG("all_ranks", job_ranks(context->run)));
    }
    identify_rank(context, &finding.at);
    finding.parent = parent_for(context, &finding);
    PUSH(context->run->pool, *context->fired, NEW(context->run->pool, Finding));
    *LAST(*context->fired) = finding;
    return LAST(*context->fired);
}

Argument time_arg(const RuleContext *context, const char *name, double time)
{
    return context->is_timed ? (Argument){name, UNIT_SECONDS, NUMBER(time)}
                             : SHARE_ARG(name, time / context->whole);
}

void finding_add(Finding *finding, Argument evidence)
{
    Argument *free = finding->evidence;
    while (free < finding->evidence + FINDING_ARGUMENTS - 1 && free->name)
        free++;
    assert(!free->name);
    *free = evidence;
}
