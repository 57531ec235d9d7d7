#include "analysis/counters/counted_regions.h"

#include "analysis/run_store.h"

/* A pair of markers costs thousands of instructions, and some system calls. */
#define LEAST_CALL_SECONDS 2e-5

/* Energy counters advance about once a millisecond, so a shorter region's power is noise. */
#define LEAST_POWER_SECONDS 0.01

static void add_region(Run *run, CountedRegions *regions, const CounterSet *set, const char *name)
{
    if (!set)
        return;
    double seconds = quantity_value(set->domains.items->quantities, "seconds");
    PUSH(run->pool, *regions, (CountedRegion){.set = set, .name = name, .seconds = seconds});
}

static int by_falling_time(const void *left, const void *right)
{
    const CountedRegion *a = left, *b = right;
    int order = COMPARE(a->name != NULL, b->name != NULL);
    order = order ? order : COMPARE(known_or(b->seconds, -1), known_or(a->seconds, -1));
    return order ? order : COMPARE(a->set->region, b->set->region);
}

static bool has_only_regions(Run *run, const Source *source)
{
    return store_number(run->store,
                        "SELECT max(is_marked) FROM counter_rate WHERE source = ? AND region = 0",
                        VALUES(NUMBER(source->id))) > 0;
}

static const void *compute_regions(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const Source *source = subject;
    CountedRegions *regions = NEW(run->pool, CountedRegions);
    if (!has_only_regions(run, source))
        add_region(run, regions, counter_set(run, source, 0), NULL);
    EACH_ROW (row, run->store, "SELECT id, name FROM region WHERE source = ? AND NOT is_rest",
              VALUES(NUMBER(source->id)))
        add_region(run, regions, counter_set(run, source, query_id(&row, 0)),
                   pool_copy(run->pool, query_text(&row, 1)));
    SORT(*regions, by_falling_time);
    return regions;
}

CountedRegions counted_regions(Run *run, const Source *source)
{
    return source ? *(const CountedRegions *)run_memo(run, compute_regions, source, 0)
                  : (CountedRegions){0};
}

const Source *rated_source(Run *run)
{
    return run_source(run, "counter_rate");
}

double region_calls(const CountedRegion *region)
{
    Spread calls = {0};
    EACH (rate, region->set->rates)
        spread_add(&calls, rate->calls > 0 ? rate->calls : MISSING, 0);
    return spread_mean(calls);
}

double region_mean_seconds(const CountedRegion *region)
{
    Spread seconds = {0};
    EACH (rate, region->set->rates)
        spread_add(&seconds, rate->calls == 0 ? MISSING : rate->seconds, 0);
    return spread_mean(seconds);
}

bool region_is_overhead(const CountedRegion *region)
{
    return region->seconds < LEAST_CALL_SECONDS * region_calls(region);
}

static double region_watts(const CountedRegion *region)
{
    return region->seconds < LEAST_POWER_SECONDS ? MISSING : region_quantity(region, "watts").value;
}

static void fill_rates(Table *table)
{
    CountedRegions regions = counted_regions(table->run, table->source);
    EACH (region, regions)
        table_add(table, VALUES(TEXT(region->name ? region->name : "Whole run"),
                                NUMBER(region->seconds), NUMBER(region_mean_seconds(region)),
                                NUMBER(region_calls(region)), NUMBER(region->set->rates.count),
                                NUMBER(region_quantity(region, "gflops_per_second").value),
                                NUMBER(region_quantity(region, "memory_gb_per_second").value),
                                NUMBER(region_quantity(region, "flops_per_byte").value),
                                NUMBER(region_quantity(region, "vector_fraction").value),
                                NUMBER(region_quantity(region, "ipc").value),
                                NUMBER(region_watts(region))));
}

const TableSpec region_rates_table = {
    .name = "region_rates",
    .help = "each counted region's time, floating-point rate and memory traffic",
    .columns =
        (const Column[]){
            {"region", "Region", UNIT_CODE},
            {"seconds", "Time", UNIT_DURATION,
             "The time on the CPU that spent longest in the region."},
            {"mean_seconds", "Mean", UNIT_DURATION, "Over the CPUs that entered it."},
            {"calls", "Calls", UNIT_COUNT, "How often a CPU entered it, on average."},
            {"cpus", "CPUs", UNIT_COUNT},
            {"gflops_per_second", "GFLOP/s", UNIT_NUMBER, "Summed over the CPUs."},
            {"memory_gb_per_second", "Memory (GB/s)", UNIT_NUMBER,
             "Summed over the sockets, with the traffic of whatever else ran on them."},
            {"flops_per_byte", "Flops per byte", UNIT_NUMBER},
            {"vector_fraction", "Vectorised", UNIT_FRACTION,
             "The share of the floating-point instructions that are vector (packed) instructions."},
            {"ipc", "IPC", UNIT_NUMBER, "Instructions per cycle. Busy-waiting raises it."},
            {"watts", "Power (W)", UNIT_NUMBER},
            {NULL},
        },
    .needs = "counter_rate",
    .fill = fill_rates,
};
