/* Rules about what hardware counters show of the cores. Counters cannot tell work from spinning. */
#include "analysis/counters/counters.h"
#include "analysis/findings/rules/rank_figures.h"
#include "analysis/statistics.h"

static double waiting_share(Run *run)
{
    const Account *account = account_of(run);
    double waiting = 0;
    if (!account || !account->places)
        return known_or(metric_value(run, METRIC_MPI_PERCENT), 0) / 100;
    EACH (worker, account->workers)
        waiting += code_seconds(worker->code, WAITING_ACTIVITIES);
    return known_or(ratio(waiting, account_cpu_seconds(account)), 0);
}

/* A list of metrics that ends in METRIC_COUNT. */
#define METRICS(...) ((const MetricKey[]){__VA_ARGS__, METRIC_COUNT})

/*
 * Returns the working time in which the first available one of these metrics was counted. If the
 * counters cannot be judged, it records the need and returns MISSING.
 */
static double counted_work(RuleContext *context, const MetricKey *keys)
{
    const Source *source = NULL;
    for (; *keys != METRIC_COUNT && !source; keys++)
        source = metric_of(context->run, *keys).source;
    double waiting = waiting_share(context->run);
    if (!source || waiting > threshold(context, "counters.waiting")) {
        check_needs(context, source ? "less-waiting" : "counters");
        return MISSING;
    }
    const CounterSet *set = counter_set(context->run, source, 0);
    if (set && domain_is_kernel_only(set->domains.items)) {
        check_needs(context, "user-counts");
        return MISSING;
    }
    double wall = source_elapsed(context->run, source);
    if (wall < threshold(context, "counters.shortest_run")) {
        check_needs(context, "longer-run");
        return MISSING;
    }
    check_against(context, source, known_or(wall, 1));
    context->is_timed = known(wall);
    /* A program that mostly sleeps would not gain much from faster instructions. */
    return context->whole * (1 - waiting) *
           fmin(known_or(metric_in(context->run, source, METRIC_CPUS_UTILISED), 1), 1);
}

static Argument figure(const RuleContext *context, const char *name, MetricKey key)
{
    Metric metric = metric_of(context->run, key);
    return (Argument){name, metric.column->unit, NUMBER(metric.value)};
}

/*
 * If any of these metrics was counted for only a small share of the run, the argument gives the
 * smallest such share.
 */
static Argument counted_arg(const RuleContext *context, const MetricKey *keys)
{
    double least = MISSING;
    for (; *keys != METRIC_COUNT; keys++) {
        const char *key = metric_name(*keys);
        const Source *source = metric_of(context->run, *keys).source;
        const CounterSet *set = source ? counter_set(context->run, source, 0) : NULL;
        if (set)
            least = fmin(least,
                         quantity_scant_percent(quantity_of(set->domains.items->quantities, key)));
    }
    return SHARE_ARG("counted", least / 100);
}

static bool exceeds(const RuleContext *context, MetricKey key, const char *limit)
{
    return metric_value(context->run, key) > threshold(context, limit);
}

/*
 * The model of a loop assumes that its data is in the first-level cache, which is not so in this
 * run.
 */
static void doubt_loop_models(const RuleContext *context)
{
    EACH (finding, *context->fired)
        if (matches_any((*finding)->rule, "vectorisation|narrow-vectors"))
            (*finding)->confidence = CONFIDENCE_LOW;
}

static void back_end_bound(RuleContext *context)
{
    Run *run = context->run;
    bool has_misses =
        known(fmax(metric_value(run, METRIC_L1D_MPKI),
                   fmax(metric_value(run, METRIC_L2_MPKI), metric_value(run, METRIC_L3_MPKI))));
    double ipc = metric_value(run, METRIC_IPC), slots = metric_value(run, METRIC_BACK_END_FRACTION);
    bool can_tell = has_misses || ipc >= threshold(context, "ipc");
    double work = counted_work(
        context, METRICS(METRIC_BACK_END_FRACTION, can_tell ? METRIC_IPC : METRIC_COUNT));
    bool misses = exceeds(context, METRIC_L1D_MPKI, "l1d_mpki") ||
                  exceeds(context, METRIC_L2_MPKI, "outer_mpki") ||
                  exceeds(context, METRIC_L3_MPKI, "outer_mpki");
    if (check_found(context, "memory-bandwidth"))
        /* A high IPC does not prove that a run which saturates the memory is fine. */
        check_needs(context, "counters");
    if (!known(work) || !(known(slots) ? slots > threshold(context, "slots")
                                       : ipc < threshold(context, "ipc") && misses))
        return;
    if (check_fire(
            context,
            (Finding){.variant = known(slots) ? NULL : "misses",
                      .seconds = work * (slots - threshold(context, "slots")),
                      .evidence = {SHARE_ARG("slots", slots),
                                   figure(context, "memory", METRIC_MEMORY_BOUND_FRACTION),
                                   figure(context, "ipc", METRIC_IPC),
                                   figure(context, "l1d", METRIC_L1D_MPKI),
                                   figure(context, "l2", METRIC_L2_MPKI),
                                   figure(context, "l3", METRIC_L3_MPKI),
                                   counted_arg(context, METRICS(METRIC_BACK_END_FRACTION,
                                                                METRIC_IPC, METRIC_L1D_MPKI,
                                                                METRIC_L2_MPKI, METRIC_L3_MPKI))}}))
        doubt_loop_models(context);
}

static void try_supply(RuleContext *context, double work, const char *variant, MetricKey slots_key,
                       MetricKey misses_key)
{
    double slots = metric_value(context->run, slots_key);
    if (known(slots) ? slots > threshold(context, "slots")
                     : exceeds(context, misses_key, metric_name(misses_key)))
        check_fire(
            context,
            (Finding){.variant = variant,
                      .seconds = work * slots,
                      .evidence = {
                          SHARE_ARG("slots", slots), figure(context, "misses", misses_key),
                          counted_arg(context, METRICS(known(slots) ? slots_key : misses_key))}});
}

static void instruction_supply(RuleContext *context)
{
    double work =
        counted_work(context, METRICS(METRIC_BAD_SPECULATION_FRACTION, METRIC_FRONT_END_FRACTION,
                                      METRIC_BRANCH_MPKI, METRIC_L1I_MPKI));
    if (!known(work))
        return;
    try_supply(context, work, "branches", METRIC_BAD_SPECULATION_FRACTION, METRIC_BRANCH_MPKI);
    try_supply(context, work, NULL, METRIC_FRONT_END_FRACTION, METRIC_L1I_MPKI);
}

static void slow_clock(RuleContext *context)
{
    if (!known(counted_work(context, METRICS(METRIC_GHZ))))
        return;
    const Balance *balance = balance_of(context->run, 0);
    const double *clocks = balance ? quantity_by_rank(context->run, 0, "ghz") : NULL;
    NodeFigures nodes = clocks ? node_medians(context->run, balance, clocks) : (NodeFigures){0};
    if (nodes.count < 2 || !check_ranks(context, 2)) {
        check_needs(context, context->needs ? context->needs : "nodes");
        return;
    }
    const NodeFigure *slowest = nodes.items;
    Numbers all = {0};
    EACH (node, nodes) {
        slowest = node->median < slowest->median ? node : slowest;
        PUSH(context->run->pool, all, node->median);
    }
    sort_for_median(all.items, all.count);
    double usual = all.items[all.count / 2];
    if (slowest->median < threshold(context, "ratio") * usual)
        check_fire(context, (Finding){.seconds = spread_mean(balance->useful) *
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
