#include "analysis/time/regions.h"

#include "analysis/run_store.h"
#include "analysis/time/balance.h"

#define MAIN_SHARE 0.05
#define ALL_OF_IT 0.999

static Regions load(Run *run, const Source *source)
{
    Regions regions = {0};
    Values values = VALUES(NUMBER(source->id));
    EACH_ROW (row, run->store,
              "SELECT id, parent, name, is_rest FROM region WHERE source = ? ORDER BY id", values)
        PUSH(run->pool, regions,
             (Region){query_id(&row, 0), query_id(&row, 1),
                      .name = pool_copy(run->pool, query_text(&row, 2)),
                      .is_rest = query_id(&row, 3)});
    if (regions.count == 1 && regions.items[0].is_rest)
        return (Regions){0};
    EACH_ROW (row, run->store,
              "SELECT region, rank, wall_seconds, mpi_seconds, max(wall_seconds - mpi_seconds, 0),"
              " entries, flops, io_seconds, max(wall_seconds - mpi_seconds - io_seconds, 0) FROM "
              "process_time AS t JOIN process AS p ON p.source = ?1"
              " AND p.id = t.process WHERE t.source = ?1 AND region > 0 ORDER BY region, t.process",
              values) {
        if ((size_t)query_id(&row, 0) > regions.count)
            continue;
        Region *region = &regions.items[query_id(&row, 0) - 1];
        Spread *spreads[] = {&region->wall,  &region->mpi, &region->useful,   &region->entries,
                             &region->flops, &region->io,  &region->computing};
        for (size_t i = 0; i < COUNT_OF(spreads); i++)
            spread_add(spreads[i], query_number(&row, (int)i + 2), query_number(&row, 1));
    }
    return regions;
}

static int by_falling_time(const void *left, const void *right)
{
    const Region *a = left, *b = right;
    return a->wall.sum != b->wall.sum ? COMPARE(b->wall.sum, a->wall.sum) : COMPARE(a->id, b->id);
}

/* `children` holds the list of each region's children, indexed by its id. */
static void add_in_order(Pool *pool, Regions *ordered, const Regions *children, Region parent)
{
    EACH (child, children[parent.id]) {
        Region region = *child;
        region.depth = parent.depth + 1;
        region.path =
            parent.path ? pool_printf(pool, "%s/%s", parent.path, region.name) : region.name;
        PUSH(pool, *ordered, region);
        add_in_order(pool, ordered, children, region);
    }
}

static const void *compute_regions(Run *run, const void *subject, int64_t scope)
{
    (void)subject, (void)scope;
    const Balance *balance = balance_of(run, 0);
    Regions all = balance ? load(run, balance->source) : (Regions){0};
    Regions *children = NEW_ARRAY(run->pool, Regions, all.count + 1),
            *ordered = NEW(run->pool, Regions);
    SORT(all, by_falling_time);
    EACH (region, all)
        if (region->parent < region->id && (size_t)region->id <= all.count)
            PUSH(run->pool, children[region->parent], *region);
    add_in_order(run->pool, ordered, children, (Region){.depth = -1});
    return ordered;
}

const Regions *regions_of(Run *run)
{
    return run_memo(run, compute_regions, NULL, 0);
}

Regions longest_regions(Run *run, size_t limit)
{
    const Regions *all = regions_of(run);
    Regions ranked = {0}, chosen = {0};
    EACH (region, *all)
        PUSH(run->pool, ranked, *region);
    if (ranked.count <= limit)
        return ranked;
    SORT(ranked, by_falling_time);
    int deepest = 0;
    EACH (region, *all) {
        bool is_kept =
            region->depth <= deepest && by_falling_time(region, &ranked.items[limit]) < 0;
        if (region->depth <= deepest)
            deepest = region->depth + is_kept;
        if (is_kept)
            PUSH(run->pool, chosen, *region);
    }
    return chosen;
}

static bool is_main(const Region *region, const Balance *whole)
{
    double share = ratio(region->wall.sum, whole->wall.sum);
    return share >= MAIN_SHARE && share < ALL_OF_IT;
}

Regions main_regions(Run *run, size_t limit)
{
    const Regions *all = regions_of(run);
    Regions chosen = {0};
    EACH (region, *all)
        if (is_main(region, balance_of(run, 0)))
            PUSH(run->pool, chosen, *region);
    SORT(chosen, by_falling_time);
    chosen.count = chosen.count < limit ? chosen.count : limit;
    return chosen;
}

/* The query for a tool that times its regions on each CPU, and knows nothing about MPI. */
#define COUNTED_REGIONS                                                                     \
    "SELECT name, nullif(count(DISTINCT nullif(process, 0)), 0), avg(calls), avg(seconds)," \
    " NULL, NULL, NULL, sum(flops_per_second) / 1e9, NULL, NULL FROM region AS r"           \
    " JOIN counter_rate AS c ON c.source = ?1 AND c.region = r.id"                          \
    " WHERE r.source = ?1 AND calls IS NOT 0 GROUP BY r.id ORDER BY max(seconds) DESC, r.id"

static void fill_regions(Table *table)
{
    const Balance *whole = balance_of(table->run, 0);
    const Regions *regions = regions_of(table->run);
    if (!regions->count)
        table_fill_by_query(table, COUNTED_REGIONS);
    EACH (region, *regions) {
        Spread wall = spread_result(region->wall), useful = spread_result(region->useful);
        table_add(
            table,
            VALUES(TEXT(region->path), NUMBER(wall.count), NUMBER(spread_mean(region->entries)),
                   NUMBER(spread_mean(wall)), NUMBER(spread_mean(region->mpi)),
                   NUMBER(100 * ratio(wall.sum, (double)whole->ranks.count * whole->wall.max)),
                   NUMBER(100 * ratio(spread_result(region->mpi).sum, wall.sum)),
                   NUMBER(ratio(spread_result(region->flops).sum / 1e9, wall.max)),
                   NUMBER(ratio(spread_mean(useful), useful.max)),
                   NUMBER(ratio(spread_mean(useful), wall.max))));
    }
}

const TableSpec regions_table = {
    .name = "regions",
    .help = "the regions that the program marked, inner ones included in outer ones",
    .columns =
        (const Column[]){
            {"region", "Region", UNIT_CODE},
            {"ranks", "Ranks", UNIT_COUNT},
            {"entries", "Entries", UNIT_NUMBER, "How often a rank entered the region, on average."},
            {"mean_seconds", "Mean wall", UNIT_SECONDS,
             "The mean time of the ranks that entered the region."},
            {"mean_mpi_seconds", "Mean MPI", UNIT_SECONDS},
            {"wall_percent", "%Wall", UNIT_PERCENT,
             "Its share of the run's time, averaged over all ranks."},
            {"mpi_percent", "%comm", UNIT_PERCENT,
             "The share of the region's own time that is in MPI."},
            {"gflops_per_second", "gflop/s", UNIT_NUMBER},
            {"load_balance", "Load balance", UNIT_FRACTION, .good = 0.8, .bad = 0.6},
            {"parallel_efficiency", "Parallel efficiency", UNIT_FRACTION, .good = 0.8, .bad = 0.6},
            {NULL},
        },
    .needs = "region WHERE NOT is_rest",
    .fill = fill_regions,
};
