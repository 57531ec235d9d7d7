/* The rule about marked regions in which the ranks mostly wait. */
#include "analysis/calls/calls.h"
#include "analysis/findings/rules/rank_figures.h"

/* A region is called uneven if it loses more time to imbalance than to communication. */
static void blame_region(RuleContext *context, const Region *region, double efficiency)
{
    const Balance *inside = balance_of(context->run, region->id);
    const Table *calls = table_of(context->run, &mpi_calls_table, region->id);
    bool is_uneven = inside && inside->imbalance_seconds > inside->communication_seconds;
    Blame at = is_uneven ? blame_rank(inside->busiest) : (Blame){0};
    at.region = region;
    at.call = calls->rows.count ? table_text(calls, 0, "call") : NULL;
    check_fire(context, (Finding){.variant = is_uneven ? "uneven" : NULL,
                                  .seconds = region->wall.max * (1 - efficiency),
                                  .at = at,
                                  .evidence = {time_arg(context, "time", region->wall.max),
                                               SHARE_ARG("efficiency", efficiency)}});
}

static void inefficient_region(RuleContext *context)
{
    const Balance *balance = check_ranks(context, 2);
    const Regions *regions = regions_of(context->run);
    if (!balance || !regions->count) {
        check_needs(context, balance ? "regions" : context->needs);
        return;
    }
    const Region *outer = NULL;
    EACH (region, *regions) {
        double time = region->wall.max, efficiency = ratio(spread_mean(region->useful), time);
        outer = outer && region->depth > outer->depth ? outer : NULL;
        if (outer || region->is_rest || region->wall.count < balance->ranks.count ||
            time < threshold(context, "share") * context->whole ||
            !(efficiency < threshold(context, "efficiency")))
            continue;
        outer = region;
        blame_region(context, region, efficiency);
    }
}

const Rule region_rules[] = {
    {"inefficient-region", inefficient_region, CONFIDENCE_HIGH,
     "rank-imbalance|communication|master-worker"},
    {NULL},
};
