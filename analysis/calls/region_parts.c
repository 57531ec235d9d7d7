#include "analysis/calls/region_parts.h"

#include "analysis/calls/calls.h"
#include "analysis/time/balance.h"
#include "analysis/time/places.h"
#include "store/vocabulary.h"

enum { CALL_LIMIT = 5 };

static void gather_calls(Run *run, const Region *region, RegionParts *parts)
{
    const Table *calls = table_of(run, &mpi_calls_table, region->id);
    for (size_t i = 0; i < calls->rows.count; i++) {
        Spread seconds = {.count = region->wall.count,
                          .sum = table_number(calls, i, "seconds"),
                          .min = table_number(calls, i, "min_seconds"),
                          .max = table_number(calls, i, "max_seconds"),
                          .min_at = table_number(calls, i, "min_rank"),
                          .max_at = table_number(calls, i, "max_rank")};
        bool is_notable = i < CALL_LIMIT && seconds.max > SLIGHT_SHARE * region->wall.max;
        PUSH(run->pool, *parts,
             (RegionPart){.name = table_text(calls, i, "call"),
                          .category = category_name(CATEGORY_MPI),
                          .seconds = seconds,
                          .is_minor = !is_notable});
    }
}

static int by_falling_seconds(const void *left, const void *right)
{
    const RegionPart *a = left, *b = right;
    double x = known_or(a->seconds.sum, -1), y = known_or(b->seconds.sum, -1);
    return x != y ? COMPARE(y, x) : strcmp(a->name, b->name);
}

RegionParts region_parts(Run *run, const Region *region)
{
    RegionParts parts = {0};
    bool has_io = region->io.max > SLIGHT_SHARE * region->wall.max;
    if (region->useful.count)
        PUSH(run->pool, parts,
             (RegionPart){.name = CATEGORY_COMPUTATION,
                          .category = CATEGORY_COMPUTATION,
                          .seconds = has_io ? region->computing : region->useful});
    if (has_io)
        PUSH(run->pool, parts,
             (RegionPart){
                 .name = "I/O", .category = category_name(CATEGORY_IO), .seconds = region->io});
    gather_calls(run, region, &parts);
    SORT(parts, by_falling_seconds);
    return parts;
}

Spread region_own_seconds(Regions regions, const Region *region)
{
    double sum = region->wall.sum;
    EACH (inner, regions)
        if (inner->parent == region->id)
            sum -= inner->wall.sum;
    return (Spread){.count = region->wall.count,
                    .sum = sum,
                    .min = MISSING,
                    .max = MISSING,
                    .min_at = MISSING,
                    .max_at = MISSING};
}

double region_run_percent(Run *run, double seconds)
{
    const Balance *whole = balance_of(run, 0);
    return 100 * ratio(seconds, (double)whole->ranks.count * whole->wall.max);
}
