#include "analysis/counters/roofline.h"

#include "analysis/counters/by_function.h"
#include "analysis/findings/tuning.h"
#include "analysis/metric.h"

enum { FUNCTION_LIMIT = 20, LEAST_FUNCTION_PERCENT = 1 };

static double tagged_peak(const Run *run, const char *key)
{
    EACH (tag, run->tags)
        if (same(tag->key, key) && parse_amount(span_of(tag->value)) > 0)
            return parse_amount(span_of(tag->value));
    return MISSING;
}

Peaks peaks_of(Run *run)
{
    const Tuning *tuning = run_tuning(run);
    double nodes = metric_value(run, METRIC_HOSTS);
    if (!known(nodes) && !(metric_value(run, METRIC_RANKS) > 1))
        nodes = 1;
    return (Peaks){
        .gflops_per_second = nodes * known_or(tuning->peak_gflops, tagged_peak(run, "peak_gflops")),
        .gb_per_second =
            nodes * known_or(tuning->peak_bandwidth, tagged_peak(run, "peak_bandwidth")),
        .nodes = nodes,
    };
}

static bool has_both_rates(Run *run, const Source *source)
{
    return known(metric_in(run, source, METRIC_GFLOPS_PER_SECOND) +
                 metric_in(run, source, METRIC_MEMORY_GB_PER_SECOND));
}

/* `pace` turns the rates in the quantities into those of all threads together. */
static void add_point(Run *run, Roofline *roofline, RooflinePoint point, Quantities *quantities,
                      double pace)
{
    Peaks peaks = roofline->peaks;
    point.flops_per_byte = quantity_value(quantities, "flops_per_byte");
    point.gflops_per_second = pace * quantity_value(quantities, "gflops_per_second");
    point.gb_per_second = pace * quantity_value(quantities, "memory_gb_per_second");
    if (!(point.flops_per_byte > 0 && point.gflops_per_second > 0))
        return;
    point.roof = known(peaks.gflops_per_second + peaks.gb_per_second)
                     ? fmin(peaks.gflops_per_second, point.flops_per_byte * peaks.gb_per_second)
                     : MISSING;
    point.is_above_peak = point.gflops_per_second > PEAK_TOLERANCE * peaks.gflops_per_second ||
                          point.gb_per_second > PEAK_TOLERANCE * peaks.gb_per_second;
    roofline->is_from_misses |=
        quantity_of(quantities, "memory_bytes_moved").basis != BASIS_MEASURED &&
        !known(quantity_value(quantities, "memory_read_bytes"));
    PUSH(run->pool, roofline->points, point);
}

/* A tool that counts at each call and return has the program's functions for its regions. */
static void add_functions(Run *run, Roofline *roofline, const CounterSet *set)
{
    FunctionCountsList list = counts_by_function(run, set, FUNCTION_LIMIT);
    EACH (each, list) {
        const Function *function = each->function;
        if (function->self_percent >= LEAST_FUNCTION_PERCENT && !function_is_waiting(function))
            add_point(run, roofline,
                      (RooflinePoint){.name = function->name, .seconds = function->max_seconds},
                      each->quantities, ratio(function->summed_seconds, function->max_seconds));
    }
}

static const void *compute_roofline(Run *run, const void *subject, int64_t scope)
{
    (void)subject, (void)scope;
    Roofline *roofline = NEW(run->pool, Roofline);
    roofline->peaks = peaks_of(run);
    EACH (source, run->sources) {
        if (roofline->source || !(source == rated_source(run) || has_both_rates(run, source)))
            continue;
        CountedRegions regions = counted_regions(run, source);
        EACH (region, regions)
            add_point(run, roofline,
                      (RooflinePoint){.name = region->name, .seconds = region->seconds},
                      region->set->domains.items->quantities, 1);
        if (regions.count == 1)
            add_functions(run, roofline, regions.items->set);
        roofline->source = roofline->points.count ? source : NULL;
    }
    return roofline;
}

const Roofline *roofline_of(Run *run)
{
    return run_memo(run, compute_roofline, NULL, 0);
}

static const char *limit_of(const Roofline *roofline, const RooflinePoint *point)
{
    if (!known(point->roof))
        return NULL;
    return point->roof < roofline->peaks.gflops_per_second ? "memory" : "compute";
}

static void fill_roofline(Table *table)
{
    const Roofline *roofline = roofline_of(table->run);
    Peaks peaks = roofline->peaks;
    table->source = roofline->source;
    EACH (point, roofline->points)
        table_add(table, VALUES(TEXT(point->name ? point->name : "Whole run"),
                                NUMBER(point->seconds), NUMBER(point->flops_per_byte),
                                NUMBER(point->gflops_per_second), NUMBER(point->gb_per_second),
                                NUMBER(ratio(point->gflops_per_second, peaks.gflops_per_second)),
                                NUMBER(ratio(point->gb_per_second, peaks.gb_per_second)),
                                NUMBER(point->roof), TEXT(limit_of(roofline, point))));
}

const TableSpec roofline_table = {
    .name = "roofline",
    .help = "each region's floating-point rate and intensity, against the peaks that were supplied",
    .columns =
        (const Column[]){
            {"region", "Region", UNIT_CODE},
            {"seconds", "Time", UNIT_DURATION},
            {"flops_per_byte", "Flops per byte", UNIT_NUMBER},
            {"gflops_per_second", "GFLOP/s", UNIT_NUMBER},
            {"memory_gb_per_second", "Memory (GB/s)", UNIT_NUMBER},
            {"compute_fraction", "Of peak flops", UNIT_FRACTION},
            {"bandwidth_fraction", "Of peak bandwidth", UNIT_FRACTION},
            {"roof_gflops_per_second", "Roof (GFLOP/s)", UNIT_NUMBER,
             "The lesser of the peak rate, and the intensity times the peak bandwidth."},
            {"ceiling", "Ceiling", UNIT_TEXT, "Which peak makes the roof at this intensity."},
            {NULL},
        },
    .needs = "counter",
    .fill = fill_roofline,
};
