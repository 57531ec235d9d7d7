/* Rules about ranks that do not keep step with each other. */
#include "analysis/calls/calls.h"
#include "analysis/code/names.h"
#include "analysis/counters/counters.h"
#include "analysis/findings/rules/excess_path.h"
#include "analysis/findings/rules/rank_figures.h"
#include "analysis/run_store.h"
#include "analysis/statistics.h"
#include "analysis/time/job.h"
#include "analysis/time/polling.h"
#include "store/vocabulary.h"

enum { REGIONS_TRIED = 6, FEWEST_NODES = 4, FEWEST_FOR_LONER = 4 };

#define MOST 0.5 /* A region or function is named if it holds this share of a rank's excess. */
#define SIGMAS_IN_MAD 1.4826

/*
 * Returns the spread of the time outside MPI over the ranks that share the work, which leaves out a
 * master. Sets `busiest` to the busiest of them.
 */
static Spread workers_of_job(const RuleContext *context, const Balance *balance,
                             const Rank **busiest)
{
    const Rank *master = master_of(context, balance).rank;
    Spread useful = {0};
    EACH (rank, balance->ranks) {
        if (rank == master)
            continue;
        if (!useful.count || rank->useful > useful.max)
            *busiest = rank;
        spread_add(&useful, rank->useful, rank->rank);
    }
    return useful;
}

typedef struct {
    const Region *region;
    double own, others; /* the culprit's computation there, and the mean of the other ranks */
} Excess;

/* Finds the innermost region that holds most of the rank's excess over the other ranks. */
static Excess excess_region(Run *run, const Rank *culprit, double excess)
{
    double others = (double)balance_of(run, 0)->ranks.count - 1;
    Regions regions = main_regions(run, REGIONS_TRIED);
    Excess found = {0};
    EACH (region, regions) {
        const Balance *inside = balance_of(run, region->id);
        size_t place = inside ? balance_find(inside, culprit->process) : NOT_FOUND;
        if (place == NOT_FOUND)
            continue;
        double own = inside->ranks.items[place].useful, rest = (inside->useful.sum - own) / others;
        if (own - rest > MOST * excess && (!found.region || region->depth > found.region->depth))
            found = (Excess){region, own, rest};
    }
    return found;
}

typedef struct {
    const Function *function; /* NULL if no sampled function stands out */
    double own, others;       /* the seconds of the rank, and the mean of the other ranks */
} FunctionExcess;

/* Finds the function that holds most of the rank's `excess` of computation over the other ranks. */
static FunctionExcess excess_function(Run *run, const Balance *balance, const Rank *rank,
                                      double excess)
{
    const Source *source = thread_functions_source(run);
    const Places *places = source ? places_sampled(run, source) : NULL;
    FunctionExcess found = {0};
    if (!places)
        return found;
    const Functions *functions = functions_in(run, source);
    FunctionExcess *sums = NEW_ARRAY(run->pool, FunctionExcess, functions->all.count);
    EACH (thread, places->threads) {
        const Place *process = (*thread)->parent;
        if (!(*thread)->is_main || !process->is_rank)
            continue;
        ThreadFunctions list = thread_functions(run, source, (*thread)->id);
        EACH (item, list) {
            FunctionExcess *sum = &sums[item->function - functions->all.items];
            sum->function = item->function;
            if (process->number == rank->rank)
                sum->own += item->seconds;
            else
                sum->others += item->seconds / ((double)balance->ranks.count - 1);
        }
    }
    for (const FunctionExcess *sum = sums; sum < sums + functions->all.count; sum++)
        if (sum->own - sum->others > fmax(MOST * excess, found.own - found.others) &&
            has_name(run, sum->function) && !sum->function->is_kernel)
            found = *sum;
    return found;
}

static bool has_usual_work(const RuleContext *context, const Balance *balance, const Rank *rank)
{
    const double *work = quantity_by_rank(context->run, 0, "flops");
    work = work ? work : RANK_VALUES(context->run->pool, balance, flops);
    Spread spread = {0};
    for (size_t i = 0; i < balance->ranks.count; i++)
        spread_add(&spread, work[i], 0);
    return work[rank - balance->ranks.items] <
           threshold(context, "rank-imbalance.same_flops") * spread_mean(spread);
}

/* Returns how much longer the culprit is off the CPU than the median rank. */
static double stall_of(const RuleContext *context, const Balance *balance, const Rank *culprit)
{
    double *asleep = RANK_VALUES(context->run->pool, balance, wall);
    for (size_t i = 0; i < balance->ranks.count; i++)
        asleep[i] -= balance->ranks.items[i].user + balance->ranks.items[i].system;
    return asleep[culprit - balance->ranks.items] - rank_median(context->run, balance, asleep);
}

static const char *reason_for(const RuleContext *context, const Balance *balance,
                              const Rank *culprit, double seconds)
{
    if (stall_of(context, balance, culprit) > seconds / 2)
        return "stalled";
    return has_usual_work(context, balance, culprit) ? "slower" : NULL;
}

/* Counts the ranks whose work is nearer to that of the busiest rank than to the mean. */
static double count_busy(const Balance *balance, Spread useful)
{
    double count = 0;
    EACH (rank, balance->ranks)
        count +=
            rank->useful > (spread_mean(useful) + useful.max) / 2 && rank->useful <= useful.max;
    return count;
}

/* With only bounds on the balance, the rule fires or passes only if it would at both bounds. */
static void bounded_imbalance(RuleContext *context)
{
    const BalanceBounds *bounds = check_bounds(context);
    if (!bounds)
        return;
    double mean = bounds->mean_useful, limit = threshold(context, "load_balance");
    if (mean >= limit * bounds->busiest_high)
        check_needs(context, NULL);
    if (!(mean < limit * bounds->busiest_low))
        return;
    check_fire(context,
               (Finding){.variant = "totals",
                         .seconds = bounds->busiest_high - mean,
                         .at = {known(bounds->least_mpi_rank) ? &bounds->least_mpi_rank : NULL},
                         .evidence = {time_arg(context, "busiest", bounds->busiest_low),
                                      time_arg(context, "mean", mean),
                                      time_arg(context, "at_least", bounds->busiest_low - mean),
                                      time_arg(context, "least_mpi", bounds->least_mpi)}});
}

/* The ranks' main threads are compared, since those are the ones that the others wait for. */
static void blame_path(Run *run, const Rank *culprit, Finding *finding)
{
    Imbalance imbalance = {.account = sampled_account(run),
                           .activities = ALL_ACTIVITIES & ~MPI_ACTIVITIES};
    if (!finding || !imbalance.account)
        return;
    EACH (worker, imbalance.account->workers) {
        if (!worker->main || !worker->main->parent->is_rank)
            continue;
        PUSH(run->pool, imbalance.peers, worker);
        if (worker->main->parent->number == culprit->rank)
            imbalance.culprit = worker;
    }
    blame_excess_path(run, &imbalance, finding);
}

/* Returns the mean rank's seconds in calls that test for a message and return at once. */
static double polling_seconds(Run *run, const Balance *balance)
{
    double sum = 0;
    for (Span rest = span_of(POLLING_CALLS), call; span_split(&rest, '|', &call);) {
        const double *seconds = call_seconds_by_rank(run, 0, span_copy(run->pool, call));
        for (size_t rank = 0; seconds && rank < balance->ranks.count; rank++)
            sum += known_or(seconds[rank], 0);
    }
    return sum / (double)balance->ranks.count;
}

/*
 * The program's own loop around a polling call counts as work. Ranks that wait in such a loop
 * therefore look as busy as the rank that they wait for, although the time in one function still
 * shows the difference. No profile tells how much of the other code belongs to the loop, so the
 * finding is a note without a cost.
 */
static void imbalance_behind_polling(RuleContext *context, const Balance *balance,
                                     const Rank *culprit)
{
    double polling = polling_seconds(context->run, balance);
    if (!(polling > threshold(context, "polling") * context->whole))
        return;
    double tolerated = (1 - threshold(context, "load_balance")) * culprit->useful;
    FunctionExcess code = excess_function(context->run, balance, culprit, tolerated);
    if (!(code.own - code.others > tolerated))
        return;
    Blame at = blame_rank(culprit);
    at.function = code.function;
    check_needs(context, "even-waits");
    check_fire(context, (Finding){.variant = "polling",
                                  .seconds = MISSING,
                                  .is_note = true,
                                  .at = at,
                                  .evidence = {time_arg(context, "busiest", code.own),
                                               time_arg(context, "others", code.others),
                                               time_arg(context, "polling", polling)}});
}

static void rank_imbalance(RuleContext *context)
{
    const Balance *balance = check_ranks(context, 2);
    if (!balance) {
        bounded_imbalance(context);
        return;
    }
    const Rank *culprit = balance->busiest;
    Spread useful = workers_of_job(context, balance, &culprit);
    double mean = spread_mean(useful), seconds = useful.max - mean;
    if (!(mean < threshold(context, "load_balance") * useful.max)) {
        imbalance_behind_polling(context, balance, culprit);
        return;
    }
    double count = (double)useful.count, others = (useful.sum - useful.max) / (count - 1);
    double busy = count_busy(balance, useful);
    const Region *region = excess_region(context->run, culprit, useful.max - others).region;
    Blame at = blame_rank(culprit);
    at.region = region && !region->is_rest ? region : NULL;
    at.function = excess_function(context->run, balance, culprit, useful.max - others).function;
    Finding *finding = check_fire(
        context,
        (Finding){.variant = reason_for(context, balance, culprit, seconds),
                  .seconds = seconds,
                  .excess = useful.max - others,
                  .at = at,
                  .evidence = {time_arg(context, "busiest", useful.max),
                               time_arg(context, "others", others),
                               time_arg(context, "least", useful.min),
                               SHARE_ARG("load_balance", mean / useful.max),
                               COUNT_ARG("waiting", count - busy),
                               COUNT_ARG("busy", busy > 1 ? busy : MISSING),
                               time_arg(context, "stall", stall_of(context, balance, culprit))}});
    blame_path(context->run, culprit, finding);
}

static double median_of_nodes(Pool *pool, NodeFigures nodes, double from)
{
    Numbers values = {0};
    EACH (node, nodes)
        PUSH(pool, values, fabs(node->median - from));
    return sort_for_median(values.items, values.count);
}

/*
 * Returns the nodes that have as many ranks as the first. A node with fewer has more memory
 * bandwidth for each rank, so it cannot be compared.
 */
static NodeFigures full_nodes(Run *run, const Balance *balance)
{
    NodeFigures all = node_medians(run, balance, RANK_VALUES(run->pool, balance, useful)),
                full = {0};
    EACH (node, all)
        if (node->ranks == all.items[0].ranks && node->ranks > 1)
            PUSH(run->pool, full, *node);
    return full;
}

/* If more than a tenth of the nodes are slow, their ranks may simply have more work. */
static void blame_nodes(RuleContext *context, const Balance *balance, NodeFigures nodes,
                        Spread slow, double usual)
{
    const NodeFigure *node = &nodes.items[(size_t)slow.max_at];
    const Rank *member = balance->ranks.items;
    while (!same(member->host, node->host))
        member++;
    bool is_sure = has_usual_work(context, balance, member);
    bool are_many = slow.count > 1 && slow.count > nodes.count / 10;
    Finding *finding = check_fire(
        context,
        (Finding){.variant = are_many ? "many" : NULL,
                  .seconds = node->median - usual,
                  .at = {.host = node->host},
                  .evidence = {time_arg(context, "slow", slow.max),
                               time_arg(context, "least_slow", slow.min),
                               time_arg(context, "usual", usual), COUNT_ARG("ranks", node->ranks),
                               COUNT_ARG("slower", slow.count), COUNT_ARG("nodes", nodes.count),
                               COUNT_ARG("more", slow.count > 1 ? (double)slow.count - 1 : MISSING),
                               FLAG_ARG("same_work", is_sure)}});
    if (finding && is_sure)
        finding->confidence = CONFIDENCE_HIGH;
    if (finding && are_many)
        finding->is_cause = is_sure;
}

static void slow_node(RuleContext *context)
{
    const Balance *balance = check_ranks(context, 2);
    NodeFigures nodes = balance ? full_nodes(context->run, balance) : (NodeFigures){0};
    if (nodes.count < FEWEST_NODES) {
        check_needs(context, balance ? "nodes" : context->needs);
        return;
    }
    double usual = median_of_nodes(context->run->pool, nodes, 0);
    double sigma = SIGMAS_IN_MAD * median_of_nodes(context->run->pool, nodes, usual);
    double limit =
        fmax(threshold(context, "ratio") * usual, usual + threshold(context, "sigmas") * sigma);
    Spread all = {0}, slow = {0};
    EACH (node, nodes) {
        spread_add(&all, node->median, 0);
        if (node->median > limit)
            spread_add(&slow, node->median, (double)(node - nodes.items));
    }
    if (all.max > threshold(context, "ratio") * all.min)
        check_needs(context, "like-nodes");
    if (slow.count)
        blame_nodes(context, balance, nodes, slow, usual);
}

static void one_rank_works(RuleContext *context)
{
    const Balance *balance = check_ranks(context, FEWEST_FOR_LONER);
    if (!balance || master_of(context, balance).rank == balance->busiest)
        return;
    const Rank *culprit = balance->busiest;
    double second = 0;
    EACH (rank, balance->ranks)
        second = rank == culprit ? second : fmax(second, rank->useful);
    double seconds = culprit->useful - second;
    if (!(culprit->useful > threshold(context, "ratio") * second))
        return;
    Excess place = excess_region(context->run, culprit, seconds);
    FunctionExcess code = excess_function(context->run, balance, culprit, seconds);
    bool is_marked = place.region && !place.region->is_rest;
    double shared = threshold(context, "shared");
    if (code.function ? code.others > shared * code.own
                      : is_marked && place.others > shared * place.own)
        return; /* The rank only has more of the same work, which rank-imbalance has reported. */
    Blame at = blame_rank(culprit);
    at.region = is_marked ? place.region : NULL;
    at.function = code.function;
    check_fire(context, (Finding){.seconds = seconds,
                                  .at = at,
                                  .evidence = {time_arg(context, "busiest", culprit->useful),
                                               time_arg(context, "second", second)}});
}

static void master_worker(RuleContext *context)
{
    const Balance *balance = check_ranks(context, FEWEST_FOR_MASTER);
    Master master = balance ? master_of(context, balance) : (Master){NULL, 0};
    if (!known(master.share) && !sends_nothing(context))
        check_needs(context,
                    places_sampled(context->run, context->source) &&
                            !source_flag(context->run, context->source, MEASURE_TIMES_ARE_ELAPSED)
                        ? "mpi"
                        : need_for_peers(context));
    if (!master.rank)
        return;
    double workers = (double)balance->ranks.count - 1;
    double wait = (balance->mpi.sum - master.rank->mpi) / workers;
    double work = balance->useful.sum - master.rank->useful;
    if (master.rank->useful > threshold(context, "busy") * context->whole &&
        wait > threshold(context, "wait") * context->whole)
        check_fire(context,
                   (Finding){.seconds = wait,
                             .at = blame_rank(master.rank),
                             .evidence = {SHARE_ARG("messages", master.share),
                                          SHARE_ARG("busy", master.rank->useful / context->whole),
                                          COUNT_ARG("workers", workers),
                                          COUNT_ARG("enough", ceil(work / master.rank->useful))}});
}

/* Returns the job's memory on each node, in bytes. Slurm states it in MiB. */
static double node_memory(Run *run)
{
    const char *limit = run_property(run, SECTION_ENVIRONMENT, "SLURM_MEM_PER_NODE");
    double bytes = limit ? parse_number(span_of(limit)) * (1 << 20) : MISSING;
    return bytes > 0 ? bytes : MISSING;
}

static void full_node(RuleContext *context)
{
    const Table *hosts = table_of(context->run, &hosts_table, 0);
    Spread memory = {0};
    for (size_t row = 0; row < hosts->rows.count; row++)
        spread_add(&memory, table_number(hosts, row, "memory_bytes"), (double)row);
    if (memory.count && memory.max > threshold(context, "node_full") * node_memory(context->run))
        check_fire(context,
                   (Finding){.variant = "full",
                             .seconds = MISSING,
                             .at = {.host = table_text(hosts, (size_t)memory.max_at, "host")},
                             .evidence = {BYTES_ARG("largest", memory.max),
                                          BYTES_ARG("limit", node_memory(context->run))}});
}

static void memory_imbalance(RuleContext *context)
{
    const Balance *balance = check_ranks(context, 2);
    if (!balance)
        return;
    Spread memory = {0};
    EACH (rank, balance->ranks)
        spread_add(&memory, rank->memory, (double)(rank - balance->ranks.items));
    check_on_ranks(context, (double)memory.count);
    if (memory.count < 2)
        check_needs(context, "memory");
    else if (memory.max > threshold(context, "bytes") &&
             memory.max > threshold(context, "ratio") * spread_mean(memory))
        check_fire(context,
                   (Finding){.seconds = MISSING,
                             .at = blame_rank(&balance->ranks.items[(size_t)memory.max_at]),
                             .evidence = {BYTES_ARG("largest", memory.max),
                                          BYTES_ARG("mean", spread_mean(memory))}});
    else
        full_node(context);
}

const Rule rank_rules[] = {
    {"master-worker", master_worker, CONFIDENCE_HIGH, .topic = "rank-imbalance"},
    /* A master that cannot keep up serves some workers before others, which causes an imbalance. */
    {"rank-imbalance", rank_imbalance, CONFIDENCE_HIGH, "master-worker"},
    {"slow-node", slow_node, CONFIDENCE_MEDIUM, "rank-imbalance", .is_cause = true},
    {"one-rank-works", one_rank_works, CONFIDENCE_HIGH, "rank-imbalance",
     .topic = "rank-imbalance"},
    {"memory-imbalance", memory_imbalance, CONFIDENCE_HIGH},
    {NULL},
};
