/* What hardware counters say of the cores. They cannot tell work from spinning. */
#include "analysis/counters.h"
#include "analysis/rules/code.h"
#include "analysis/rules/crowd.h"
#include "analysis/statistics.h"

static double waiting_share(Run *run)
{
    const Places *places = places_of(run);
    double mpi = places ? place_percent(places, &places->run, category_name(CATEGORY_MPI)) : 0;
    double openmp = places ? place_percent(places, &places->run, category_name(CATEGORY_OMP)) : 0;
    return (known_or(metric_value(run, "mpi_percent"), known_or(mpi, 0)) + known_or(openmp, 0)) /
           100;
}

/* The time of work that the first of those metrics was counted in; MISSING after saying why not. */
static double counted_work(Check *check, const char *const *keys)
{
    const Source *source = NULL;
    for (; *keys && !source; keys++)
        source = metric_of(check->run, *keys).source;
    double waiting = waiting_share(check->run);
    if (!source || waiting > threshold(check, "counters.waiting")) {
        check_needs(check, source ? "less-waiting" : "counters");
        return MISSING;
    }
    double wall = metric_in(check->run, source, "wall_seconds");
    if (wall < threshold(check, "counters.shortest_run")) {
        check_needs(check, "longer-run");
        return MISSING;
    }
    check_against(check, source, known_or(wall, 1));
    check->is_timed = known(wall);
    /* A program that mostly sleeps would not gain much from faster instructions. */
    return check->whole * (1 - waiting) *
           fmin(known_or(metric_in(check->run, source, "cpus_utilised"), 1), 1);
}

static Blank figure(const Check *check, const char *name, const char *key)
{
    Metric metric = metric_of(check->run, key);
    return (Blank){name, metric.column ? metric.column->unit : UNIT_NUMBER, NUMBER(metric.value)};
}

static bool exceeds(const Check *check, const char *key, const char *limit)
{
    return metric_value(check->run, key) > threshold(check, limit);
}

/* The model of a loop takes its data to be in the first cache, which they evidently are not. */
static void doubt_loop_models(const Check *check)
{
    EACH (finding, *check->fired)
        if (matches_any((*finding)->rule, "vectorisation|narrow-vectors"))
            (*finding)->confidence = CONFIDENCE_LOW;
}

static void back_end_bound(Check *check)
{
    Run *run = check->run;
    bool has_misses = known(fmax(metric_value(run, "l1d_mpki"),
                                 fmax(metric_value(run, "l2_mpki"), metric_value(run, "l3_mpki"))));
    double ipc = metric_value(run, "ipc"), slots = metric_value(run, "back_end_fraction");
    bool can_tell = has_misses || ipc >= threshold(check, "ipc");
    double work =
        counted_work(check, (const char *[]){"back_end_fraction", can_tell ? "ipc" : NULL, NULL});
    bool misses = exceeds(check, "l1d_mpki", "l1d_mpki") ||
                  exceeds(check, "l2_mpki", "outer_mpki") ||
                  exceeds(check, "l3_mpki", "outer_mpki");
    if (!known(work) || !(known(slots) ? slots > threshold(check, "slots")
                                       : ipc < threshold(check, "ipc") && misses))
        return;
    if (check_fire(check, (Finding){.variant = known(slots) ? NULL : "misses",
                                    .seconds = work * (slots - threshold(check, "slots")),
                                    .evidence = {SHARE_BLANK("slots", slots),
                                                 figure(check, "memory", "memory_bound_fraction"),
                                                 figure(check, "ipc", "ipc"),
                                                 figure(check, "l1d", "l1d_mpki"),
                                                 figure(check, "l2", "l2_mpki"),
                                                 figure(check, "l3", "l3_mpki")}}))
        doubt_loop_models(check);
}

static void try_supply(Check *check, double work, const char *variant, const char *slots_key,
                       const char *misses_key)
{
    double slots = metric_value(check->run, slots_key);
    if (known(slots) ? slots > threshold(check, "slots") : exceeds(check, misses_key, misses_key))
        check_fire(check, (Finding){.variant = variant,
                                    .seconds = work * slots,
                                    .evidence = {SHARE_BLANK("slots", slots),
                                                 figure(check, "misses", misses_key)}});
}

static void instruction_supply(Check *check)
{
    double work =
        counted_work(check, (const char *[]){"bad_speculation_fraction", "front_end_fraction",
                                             "branch_mpki", "l1i_mpki", NULL});
    if (!known(work))
        return;
    try_supply(check, work, "branches", "bad_speculation_fraction", "branch_mpki");
    try_supply(check, work, NULL, "front_end_fraction", "l1i_mpki");
}

static void slow_clock(Check *check)
{
    if (!known(counted_work(check, (const char *[]){"ghz", NULL})))
        return;
    const Balance *balance = balance_of(check->run, 0);
    const double *clocks = balance ? quantity_by_rank(check->run, 0, "ghz") : NULL;
    NodeFigures nodes = clocks ? node_medians(check->run, balance, clocks) : (NodeFigures){0};
    if (nodes.count < 2 || !check_ranks(check, 2)) {
        check_needs(check, check->needs ? check->needs : "nodes");
        return;
    }
    const NodeFigure *slowest = nodes.items;
    Numbers all = {0};
    EACH (node, nodes) {
        slowest = node->median < slowest->median ? node : slowest;
        PUSH(check->run->pool, all, node->median);
    }
    sort_for_median(all.items, all.count);
    double usual = all.items[all.count / 2];
    if (slowest->median < threshold(check, "ratio") * usual)
        check_fire(check, (Finding){.seconds = spread_mean(balance->useful) *
                                               (1 - slowest->median / usual),
                                    .at = {.host = slowest->host},
                                    .evidence = {{"slow", UNIT_NUMBER, NUMBER(slowest->median)},
                                                 {"usual", UNIT_NUMBER, NUMBER(usual)}}});
}

const Rule counter_rules[] = {
    {"back-end-bound", back_end_bound, CONFIDENCE_LOW},
    {"instruction-supply", instruction_supply, CONFIDENCE_LOW},
    {"slow-clock", slow_clock, CONFIDENCE_MEDIUM, "rank-imbalance"},
    {NULL},
};
