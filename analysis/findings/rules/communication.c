/* The rule about time in MPI as a whole. It works on times by rank, on totals or on samples. */
#include "analysis/calls/calls.h"
#include "analysis/calls/sampled_calls.h"
#include "analysis/findings/rules/code_cost.h"
#include "analysis/findings/rules/rank_figures.h"
#include "analysis/run_store.h"

/* Messages go over TCP if socket calls take this share of the time in MPI. */
#define SOCKET_SHARE 0.1

/* The busiest rank waits for nobody, so its longest call is the one to look at. */
static const char *longest_call(const RuleContext *context, const Balance *balance)
{
    if (balance->is_sampled)
        return longest_sampled_call(context->run, balance->source, balance->busiest->process);
    return store_text(context->run->store, context->run->pool,
                      "SELECT name FROM call JOIN call_time AS t ON t.source = ?1 AND region = 0"
                      " AND t.call = call.id AND process = ?2 WHERE call.source = ?1"
                      " AND family = 'mpi' AND role <> 'startup' ORDER BY seconds DESC, name",
                      VALUES(NUMBER(balance->source->id), NUMBER(balance->busiest->process)));
}

/*
 * Returns the MPI time of the main thread that has least of it, which waits least for the others.
 */
static CodeCost mpi_cost(const RuleContext *context, const Account *account)
{
    CodeFilter filter = {ACTIVITY_SET(ACTIVITY_MPI)};
    Spread seconds = {0};
    EACH (worker, account->workers)
        if ((worker->main || !worker->thread->parent) &&
            code_seconds(worker->code, filter.activities) > 0)
            spread_add(&seconds, code_seconds(worker->code, filter.activities),
                       (double)(worker - account->workers.items));
    const Worker *least = &account->workers.items[(size_t)seconds.min_at];
    return cost_in(context->run, least, least->code, filter);
}

/*
 * Judges a run whose processes were sampled but are not known as ranks, or of which only one was
 * sampled.
 */
static void sampled_communication(RuleContext *context)
{
    const char *needs = context->needs;
    const Account *account = check_samples(context);
    check_needs(context, needs);
    if (!account)
        return;
    CodeCost cost = mpi_cost(context, account);
    if (cost.own > threshold(context, "share") * context->whole)
        check_fire(context, (Finding){.variant = "sampled",
                                      .seconds = cost.own,
                                      .at = {.function = cost.routine},
                                      .evidence = {FLAG_ARG("called", cost.routine)}});
}

static void fire_on_totals(RuleContext *context, const char *variant, double seconds, double least)
{
    const Table *calls = table_of(context->run, &mpi_calls_table, 0);
    const char *call = calls->rows.count ? table_text(calls, 0, "call") : NULL;
    check_fire(context, (Finding){.variant = variant,
                                  .seconds = seconds,
                                  .at = {.call = call},
                                  .evidence = {site_arg(context, call),
                                               time_arg(context, "least_mpi", least)}});
}

/*
 * Judges a run by the bounds on its balance. Returns false if the bounds do not decide the rule,
 * and no imbalance explains the time either.
 */
static bool bounded_communication(RuleContext *context)
{
    const BalanceBounds *bounds = check_bounds(context);
    if (!bounds)
        return false;
    double limit = threshold(context, "share") * bounds->wall;
    double most = bounds->wall - bounds->busiest_low;
    if (bounds->least_mpi > limit)
        fire_on_totals(context, "least", most, bounds->least_mpi);
    else if (most <= limit)
        check_needs(context, NULL);
    else
        return check_found(context, "rank-imbalance") != NULL;
    return true;
}

/* Judges a run for which only the sums over all ranks are known. These include any imbalance. */
static void total_communication(RuleContext *context)
{
    Metric mpi = metric_of(context->run, METRIC_MPI_PERCENT);
    double wall = source_duration(context->run, mpi.source);
    if (bounded_communication(context) ||
        !(wall >= threshold(context, "findings.shortest_mpi_run") &&
          mpi.value > 100 * threshold(context, "unsplit_share")))
        return;
    check_against(context, mpi.source, wall);
    fire_on_totals(context, "totals", wall * mpi.value / 100, MISSING);
}

/* Returns the user's function under which most of the sampled MPI time is spent, or NULL. */
static const Function *main_caller(const RuleContext *context)
{
    const Account *account = thread_account(context->run, context->source);
    CodeCost cost = account ? mpi_cost(context, account) : (CodeCost){0};
    return cost.routine_share > 0.5 ? cost.routine : NULL;
}

static bool is_in_socket(Run *run, const CodeTime *time)
{
    (void)run;
    return time->frame && time->frame->is_in_system_call &&
           matches_any(time->frame->leaf->name,
                       "*readv|*writev|*sendmsg|*recvmsg|*send|*recv|tcp_*");
}

/* Shared memory and fast fabrics move messages without the system calls of a socket. */
static bool talks_over_tcp(const RuleContext *context)
{
    const Account *account = thread_account(context->run, context->source);
    if (!account)
        return false;
    CodeCost all = mpi_cost(context, account);
    CodeFilter sockets = {ACTIVITY_SET(ACTIVITY_MPI), is_in_socket};
    return cost_in(context->run, all.worker, all.worker->code, sockets).own >
           SOCKET_SHARE * all.own;
}

static void communication(RuleContext *context)
{
    const Balance *balance = check_ranks(context, 2);
    if (same(context->needs, "rank-times"))
        total_communication(context);
    else if (!balance && !same(context->needs, "longer-run"))
        sampled_communication(context);
    if (!balance ||
        !(balance->communication_seconds > threshold(context, "share") * context->whole))
        return;
    const char *call = longest_call(context, balance);
    check_fire(context,
               (Finding){.variant = talks_over_tcp(context) ? "tcp" : NULL,
                         .seconds = balance->communication_seconds,
                         .at = {.call = call, .function = main_caller(context)},
                         .evidence = {SHARE_ARG("efficiency", balance->communication_efficiency),
                                      time_arg(context, "mean", spread_mean(balance->mpi)),
                                      site_arg(context, call)}});
}

const Rule communication_rules[] = {
    {"communication", communication, CONFIDENCE_HIGH},
    {NULL},
};
