/* Time in MPI as a whole, from whatever the profile has: ranks, totals or samples. */
#include "analysis/calls/calls.h"
#include "analysis/code/stacks.h"
#include "analysis/findings/rules/code.h"
#include "analysis/findings/rules/rank_figures.h"

/* The busiest rank waits for nobody, so its longest call is the one to look at. */
static const char *longest_call(const RuleContext *context, const Balance *balance)
{
    return store_text(context->run->store, context->run->pool,
                      "SELECT name FROM call JOIN call_time AS t ON t.source = ?1 AND region = 0"
                      " AND t.call = call.id AND process = ?2 WHERE call.source = ?1"
                      " AND family = 'mpi' AND role <> 'startup' ORDER BY seconds DESC, name",
                      VALUES(NUMBER(balance->source->id), NUMBER(balance->busiest->process)));
}

/* Where processes were sampled but are not known as ranks, or only one was. */
static void sampled_communication(RuleContext *context)
{
    const char *needs = context->needs;
    const Places *places = check_samples(context);
    check_needs(context, needs);
    if (!places)
        return;
    double least =
        places->threads.count ? MISSING : thread_time_in(context, places, &places->run, "MPI");
    EACH (thread, places->threads) {
        double time = thread_time_in(context, places, *thread, "MPI");
        if ((*thread)->is_main && time > 0) /* a launcher has none */
            least = fmin(least, time);
    }
    const Function *caller =
        if_notable(user_caller_of_category(context->run, CATEGORY_MPI)).function;
    if (least > threshold(context, "share") * context->whole)
        check_fire(context, (Finding){.variant = "sampled",
                                      .seconds = least,
                                      .at = {.function = caller},
                                      .evidence = {FLAG_BLANK("called", caller)}});
}

static void fire_on_totals(RuleContext *context, const char *variant, double seconds, double least)
{
    const Table *calls = table_of(context->run, &mpi_calls_table, 0);
    const char *call = calls->rows.count ? table_text(calls, 0, "call") : NULL;
    check_fire(context, (Finding){.variant = variant,
                                  .seconds = seconds,
                                  .at = {.call = call},
                                  .evidence = {site_blank(context, call),
                                               time_blank(context, "least_mpi", least)}});
}

/* False if the bounds leave it open, and no imbalance explains the time either. */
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

/* Where only the sums over all ranks are known, which hold the imbalance too. */
static void total_communication(RuleContext *context)
{
    Metric mpi = metric_of(context->run, "mpi_percent");
    double wall = metric_in(context->run, mpi.source, "wall_seconds");
    if (bounded_communication(context) ||
        !(wall >= threshold(context, "findings.shortest_mpi_run") &&
          mpi.value > 100 * threshold(context, "unsplit_share")))
        return;
    check_against(context, mpi.source, wall);
    fire_on_totals(context, "totals", wall * mpi.value / 100, MISSING);
}

/* The user's function that most of the sampled MPI time is spent under, if one is. */
static const Function *main_caller(const RuleContext *context)
{
    const Stacks *stacks = stacks_of(context->run);
    if (!stacks || stacks->source != context->source)
        return NULL;
    Caller caller = user_caller_of_category(context->run, CATEGORY_MPI);
    return caller.percent > 50 ? caller.function : NULL;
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
               (Finding){.seconds = balance->communication_seconds,
                         .at = {.call = call, .function = main_caller(context)},
                         .evidence = {SHARE_BLANK("efficiency", balance->communication_efficiency),
                                      time_blank(context, "mean", spread_mean(balance->mpi)),
                                      site_blank(context, call)}});
}

const Rule communication_rules[] = {
    {"communication", communication, CONFIDENCE_HIGH},
    {NULL},
};
