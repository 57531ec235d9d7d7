/* Time in MPI as a whole, from whatever the profile has: ranks, totals or samples. */
#include "analysis/calls.h"
#include "analysis/rules/code.h"
#include "analysis/rules/crowd.h"
#include "analysis/stacks.h"

/* The busiest rank waits for nobody, so its longest call is the one to look at. */
static const char *longest_call(const Check *check, const Balance *balance)
{
    return store_text(check->run->store, check->run->pool,
                      "SELECT name FROM call JOIN call_time AS t ON t.source = ?1 AND region = 0"
                      " AND t.call = call.id AND process = ?2 WHERE call.source = ?1"
                      " AND family = 'mpi' AND role <> 'startup' ORDER BY seconds DESC, name",
                      VALUES(NUMBER(balance->source->id), NUMBER(balance->busiest->process)));
}

/* Where processes were sampled but are not known as ranks, or only one was. */
static void sampled_communication(Check *check)
{
    const char *needs = check->needs;
    const Places *places = check_samples(check);
    check_needs(check, needs);
    if (!places)
        return;
    double least =
        places->threads.count ? MISSING : thread_time_in(check, places, &places->run, "MPI");
    EACH (thread, places->threads) {
        double time = thread_time_in(check, places, *thread, "MPI");
        if ((*thread)->is_main && time > 0) /* a launcher has none */
            least = fmin(least, time);
    }
    const Function *caller = if_notable(user_caller_of_category(check->run, CATEGORY_MPI)).function;
    if (least > threshold(check, "share") * check->whole)
        check_fire(check, (Finding){.variant = "sampled",
                                    .seconds = least,
                                    .at = {.function = caller},
                                    .evidence = {FLAG_BLANK("called", caller)}});
}

static void fire_on_totals(Check *check, const char *variant, double seconds, double least)
{
    const Table *calls = table_of(check->run, &mpi_calls_table, 0);
    const char *call = calls->rows.count ? table_text(calls, 0, "call") : NULL;
    check_fire(check, (Finding){.variant = variant,
                                .seconds = seconds,
                                .at = {.call = call},
                                .evidence = {site_blank(check, call),
                                             time_blank(check, "least_mpi", least)}});
}

/* False if the bounds leave it open, and no imbalance explains the time either. */
static bool bounded_communication(Check *check)
{
    const BalanceBounds *bounds = check_bounds(check);
    if (!bounds)
        return false;
    double limit = threshold(check, "share") * bounds->wall;
    double most = bounds->wall - bounds->busiest_low;
    if (bounds->least_mpi > limit)
        fire_on_totals(check, "least", most, bounds->least_mpi);
    else if (most <= limit)
        check_needs(check, NULL);
    else
        return check_found(check, "rank-imbalance") != NULL;
    return true;
}

/* Where only the sums over all ranks are known, which hold the imbalance too. */
static void total_communication(Check *check)
{
    Metric mpi = metric_of(check->run, "mpi_percent");
    double wall = metric_in(check->run, mpi.source, "wall_seconds");
    if (bounded_communication(check) || !(wall >= threshold(check, "findings.shortest_mpi_run") &&
                                          mpi.value > 100 * threshold(check, "unsplit_share")))
        return;
    check_against(check, mpi.source, wall);
    fire_on_totals(check, "totals", wall * mpi.value / 100, MISSING);
}

/* The user's function that most of the sampled MPI time is spent under, if one is. */
static const Function *main_caller(const Check *check)
{
    const Stacks *stacks = stacks_of(check->run);
    if (!stacks || stacks->source != check->source)
        return NULL;
    Caller caller = user_caller_of_category(check->run, CATEGORY_MPI);
    return caller.percent > 50 ? caller.function : NULL;
}

static void communication(Check *check)
{
    const Balance *balance = check_ranks(check, 2);
    if (same(check->needs, "rank-times"))
        total_communication(check);
    else if (!balance && !same(check->needs, "longer-run"))
        sampled_communication(check);
    if (!balance || !(balance->communication_seconds > threshold(check, "share") * check->whole))
        return;
    const char *call = longest_call(check, balance);
    check_fire(check,
               (Finding){.seconds = balance->communication_seconds,
                         .at = {.call = call, .function = main_caller(check)},
                         .evidence = {SHARE_BLANK("efficiency", balance->communication_efficiency),
                                      time_blank(check, "mean", spread_mean(balance->mpi)),
                                      site_blank(check, call)}});
}

const Rule communication_rules[] = {
    {"communication", communication, CONFIDENCE_HIGH},
    {NULL},
};
