/* The regions that a program marked, and in which its ranks mostly wait. */
#include "analysis/calls.h"
#include "analysis/rules/crowd.h"

/* It is uneven if more is lost to imbalance than to communication. */
static void blame_region(Check *check, const Region *region, double efficiency)
{
    const Balance *inside = balance_of(check->run, region->id);
    const Table *calls = table_of(check->run, &mpi_calls_table, region->id);
    bool is_uneven = inside && inside->imbalance_seconds > inside->communication_seconds;
    Culprit at = is_uneven ? blame_rank(inside->busiest) : (Culprit){0};
    at.region = region;
    at.call = calls->rows.count ? table_text(calls, 0, "call") : NULL;
    check_fire(check, (Finding){.variant = is_uneven ? "uneven" : NULL,
                                .seconds = region->wall.max * (1 - efficiency),
                                .at = at,
                                .evidence = {time_blank(check, "time", region->wall.max),
                                             SHARE_BLANK("efficiency", efficiency)}});
}

static void inefficient_region(Check *check)
{
    const Balance *balance = check_ranks(check, 2);
    const Regions *regions = regions_of(check->run);
    if (!balance || !regions->count) {
        check_needs(check, balance ? "regions" : check->needs);
        return;
    }
    const Region *outer = NULL;
    EACH (region, *regions) {
        double time = region->wall.max, efficiency = ratio(spread_mean(region->useful), time);
        outer = outer && region->depth > outer->depth ? outer : NULL;
        if (outer || region->is_rest || region->wall.count < balance->ranks.count ||
            time < threshold(check, "share") * check->whole ||
            !(efficiency < threshold(check, "efficiency")))
            continue;
        outer = region;
        blame_region(check, region, efficiency);
    }
}

const Rule region_rules[] = {
    {"inefficient-region", inefficient_region, CONFIDENCE_HIGH,
     "rank-imbalance|communication|master-worker"},
    {NULL},
};
