#include "analysis/rules/rule.h"

#include "store/vocabulary.h"

/* One to a line, so that adding a set changes no other. */
/* clang-format off */
const Rule *const rule_sets[] = {
    caveat_rules,
    rank_rules,
    communication_rules,
    message_rules,
    region_rules,
    thread_rules,
    core_rules,
    io_rules,
    library_rules,
    loop_rules,
    counter_rules,
    gpu_rules,
    comparison_rules,
    NULL,
};
/* clang-format on */

double threshold(const Check *check, const char *name)
{
    if (!strchr(name, '.'))
        name = pool_printf(check->run->pool, "%s.%s", check->rule->name, name);
    return tuning_threshold(check->tuning, name);
}

void *check_needs(Check *check, const char *needs)
{
    check->needs = needs;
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

void check_against(Check *check, const Source *source, double whole)
{
    const Places *places = places_sampled(check->run, source);
    check->source = source;
    check->whole = whole;
    check->samples = places ? whole * samples_per_second(places) : MISSING;
    check->is_timed = true;
}

/* What would give times by rank. Nothing does, if the samples show a program without MPI. */
static const char *need_for_ranks(Run *run)
{
    const Places *places = places_of(run);
    if (known(metric_value(run, "mpi_percent")))
        return "rank-times";
    bool is_without = places && !places->has_ranks &&
                      place_percent(places, &places->run, category_name(CATEGORY_MPI)) == 0;
    return is_without ? "mpi-use" : "mpi";
}

const Balance *check_ranks(Check *check, size_t least)
{
    const Balance *balance = balance_of(check->run, 0);
    if (!balance)
        return check_needs(check, need_for_ranks(check->run));
    if (balance->ranks.count < least)
        return check_needs(check, "ranks");
    double elapsed = metric_in(check->run, balance->source, "wall_seconds"); /* if ranks slept */
    if (!(fmax(balance->wall.max, elapsed) >= threshold(check, "findings.shortest_mpi_run")))
        return check_needs(check, "longer-run");
    check_against(check, balance->source, balance->wall.max);
    return balance;
}

const BalanceBounds *check_bounds(Check *check)
{
    const BalanceBounds *bounds =
        same(check->needs, "rank-times") ? balance_bounds_of(check->run) : NULL;
    if (!bounds || bounds->wall < threshold(check, "findings.shortest_mpi_run"))
        return NULL;
    check_against(check, bounds->source, bounds->wall);
    return bounds;
}

const Places *check_samples(Check *check)
{
    const Source *source = run_source(check->run, "category_share");
    const Places *places = source ? places_sampled(check->run, source) : NULL;
    if (!places)
        return check_needs(check, "samples");
    if (source_measure(check->run, source, "samples_are_time") == 0)
        return check_needs(check, "time-samples");
    if (known(source_measure(check->run, source, "lacks_rows")))
        check_needs(check, "samples"); /* a rule may fire, but not pass */
    check_against(check, source, places->run.seconds);
    if (known(check->whole))
        return places;
    check->is_timed = false;
    EACH (thread, places->threads) {
        if ((*thread)->weight <= check->whole)
            continue;
        check->whole = (*thread)->weight;
        check->samples = (*thread)->samples;
    }
    check->whole = known_or(check->whole, 1);
    check->samples = known_or(check->samples, metric_in(check->run, source, "samples"));
    return places;
}

static bool is_larger(const Finding *finding, const Finding *other)
{
    return !other || finding->share > other->share;
}

const Finding *check_found(const Check *check, const char *rules)
{
    const Finding *largest = NULL;
    EACH (item, *check->fired)
        if (matches_any((*item)->rule, rules) && is_larger(*item, largest))
            largest = *item;
    return largest;
}

static const Finding *parent_for(const Check *check, const Finding *finding)
{
    const Rule *rule = check->rule;
    const Finding *parent = NULL;
    EACH (item, *check->fired) {
        const Finding *other = *item;
        bool fits = !rule->stays_in_function ||
                    (finding->at.function && other->at.function == finding->at.function);
        if (rule->parents && matches_any(other->rule, rule->parents) && fits &&
            is_larger(other, parent))
            parent = other;
    }
    return parent;
}

/* A rank's number may be only assumed, and then its process is what the user can find. */
static void identify_rank(const Check *check, Culprit *at)
{
    Run *run = check->run;
    if (!at->rank || !known(source_measure(run, check->source, "ranks_are_assumed")))
        return;
    EACH_ROW (row, run->store,
              "SELECT pid, name FROM process AS p LEFT JOIN node AS n ON n.source = ?1"
              " AND n.id = p.node WHERE p.source = ?1 AND rank = ?2",
              VALUES(NUMBER(check->source->id), NUMBER(*at->rank))) {
        at->pid = query_id(&row, 0);
        at->host = pool_copy(run->pool, query_text(&row, 1));
    }
}

Finding *check_fire(Check *check, Finding finding)
{
    if (finding.seconds > check->whole)
        finding.seconds = check->whole;
    finding.share = ratio(finding.seconds, check->whole);
    if (finding.share < threshold(check, "findings.least_share"))
        return NULL;
    if (finding.share * check->samples < threshold(check, "findings.least_samples"))
        return check_needs(check, "more-samples");
    finding.rule = check->rule->name;
    finding.confidence = check->rule->confidence;
    finding.is_cause = check->rule->is_cause;
    finding.source = check->source;
    finding.whole = check->is_timed ? check->whole : MISSING;
    finding.seconds = check->is_timed ? finding.seconds : MISSING;
    finding.is_sampled = known(check->samples) &&
                         finding.whole < 0.9 * metric_in(check->run, check->source, "wall_seconds");
    identify_rank(check, &finding.at);
    finding.parent = parent_for(check, &finding);
    PUSH(check->run->pool, *check->fired, NEW(check->run->pool, Finding));
    *LAST(*check->fired) = finding;
    return LAST(*check->fired);
}

Blank time_blank(const Check *check, const char *name, double time)
{
    return check->is_timed ? (Blank){name, UNIT_SECONDS, NUMBER(time)}
                           : SHARE_BLANK(name, time / check->whole);
}

Blank user_only_blank(const Check *check, const Source *source)
{
    return FLAG_BLANK("user_only", known(source_measure(check->run, source, "lacks_kernel")));
}
