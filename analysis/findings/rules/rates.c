/* Regions may nest, so each rule reports one region and never adds them up. */
#include "analysis/findings/rules/rates.h"

#include "analysis/counters/roofline.h"

#define FIGURE_ARG(name, figure) ((Argument){name, UNIT_NUMBER, NUMBER(figure)})
#define SECONDS_ARG(name, seconds) ((Argument){name, UNIT_SECONDS, NUMBER(seconds)})

static double figure(const CountedRegion *region, const char *key)
{
    return region_quantity(region, key).value;
}

/*
 * Returns the source's regions that are large enough to judge, the longest first. If there are
 * none, it records the need.
 */
static CountedRegions regions_to_judge(RuleContext *context, const Source *source)
{
    CountedRegions all = counted_regions(context->run, source), chosen = {0};
    double whole = all.count ? all.items->seconds : MISSING;
    EACH (region, all)
        if (whole >= threshold(context, "counters.shortest_run") && !region_is_overhead(region) &&
            region->seconds >= threshold(context, "findings.warning_share") * whole)
            PUSH(context->run->pool, chosen, *region);
    if (chosen.count)
        check_against(context, source, whole);
    else
        check_needs(context, known(whole) ? "longer-regions" : "rates");
    return chosen;
}

static void fire_in(RuleContext *context, const CountedRegion *region, Finding finding)
{
    if (region->name) {
        Region *blamed = NEW(context->run->pool, Region);
        *blamed = (Region){.id = region->set->region, .name = region->name, .path = region->name};
        finding.at.region = blamed;
    }
    finding_add(&finding, SECONDS_ARG("time", region->seconds));
    check_fire(context, finding);
}

static void memory_bandwidth(RuleContext *context)
{
    const Roofline *roofline = roofline_of(context->run);
    CountedRegions regions =
        regions_to_judge(context, roofline->source ? roofline->source : rated_source(context->run));
    EACH (region, regions) {
        double rate = figure(region, "memory_gb_per_second");
        double used = rate / roofline->peaks.gb_per_second;
        if (!known(used) || used > PEAK_TOLERANCE) {
            check_needs(context, known(rate) ? "peaks" : "memory-rates");
        } else if (used > threshold(context, "share")) {
            fire_in(
                context, region,
                (Finding){.seconds = MISSING,
                          .evidence = {SHARE_ARG("used", used), FIGURE_ARG("rate", rate),
                                       FIGURE_ARG("peak", roofline->peaks.gb_per_second),
                                       FIGURE_ARG("intensity", figure(region, "flops_per_byte"))}});
            return;
        } else if (roofline->is_from_misses) {
            /* The traffic is only a lower bound, so the rule cannot pass. */
            check_needs(context, "memory-rates");
        }
    }
}

/* Tells whether the region does enough floating-point arithmetic for that to be worth judging. */
static bool computes(const RuleContext *context, const CountedRegion *region)
{
    double arithmetic = figure(region, "fp_scalar") + figure(region, "fp_vector");
    return known_or(arithmetic, figure(region, "flops")) >=
           threshold(context, "scalar-code.arithmetic") * figure(region, "instructions");
}

static void scalar_code(RuleContext *context)
{
    CountedRegions regions = regions_to_judge(context, rated_source(context->run));
    EACH (region, regions) {
        Quantity packed = region_quantity(region, "fp_vector");
        double share = figure(region, "vector_fraction");
        if (packed.basis <= BASIS_PARTIAL || !known(figure(region, "instructions"))) {
            check_needs(context, "flop-rates");
        } else if (computes(context, region) && share < threshold(context, "packed")) {
            fire_in(
                context, region,
                (Finding){.seconds = MISSING,
                          .evidence = {SHARE_ARG("packed", share),
                                       FIGURE_ARG("gflops", figure(region, "gflops_per_second"))}});
            return;
        }
    }
}

/* How evenly a region's CPUs share its time, or its floating-point operations. */
typedef struct {
    const CountedRegion *region;
    const char *variant, *busiest;
    double balance; /* the mean divided by the maximum */
} Sharing;

static Sharing sharing_of(const CountedRegion *region, bool of_flops)
{
    CpuRates rates = region->set->rates;
    Spread work = {0};
    EACH (rate, rates)
        if (rate->calls != 0)
            spread_add(&work, rate->seconds * (of_flops ? rate->flops_per_second : 1),
                       (double)(rate - rates.items));
    return (Sharing){.region = region,
                     .variant = of_flops ? "flops" : NULL,
                     .busiest = work.count ? rates.items[(size_t)work.max_at].name : NULL,
                     .balance = ratio(spread_mean(work), work.max)};
}

static double lost_seconds(Sharing sharing)
{
    return sharing.region ? sharing.region->seconds * (1 - sharing.balance) : 0;
}

static void uneven_cpus(RuleContext *context)
{
    CountedRegions regions = regions_to_judge(context, rated_source(context->run));
    Sharing worst = {0};
    bool has_several = false;
    EACH (region, regions) {
        if (region->set->rates.count < 2)
            continue;
        has_several = true;
        /* Threads that spin take equally long, so only their operations show their work. */
        if (!known(figure(region, "flops")))
            check_needs(context, "flop-rates");
        Sharing sharing = sharing_of(region, false);
        if (!(sharing.balance < threshold(context, "balance")) && computes(context, region))
            sharing = sharing_of(region, true);
        if (sharing.balance < threshold(context, "balance") &&
            lost_seconds(sharing) > lost_seconds(worst))
            worst = sharing;
    }
    if (regions.count && !has_several)
        check_needs(context, "cpus");
    if (worst.region)
        fire_in(context, worst.region,
                (Finding){.variant = worst.variant,
                          .seconds = lost_seconds(worst),
                          .evidence = {SHARE_ARG("balance", worst.balance),
                                       COUNT_ARG("cpus", worst.region->set->rates.count),
                                       {"busiest", UNIT_TEXT, TEXT(worst.busiest)}}});
}

/*
 * Returns the largest share of a node's memory traffic that one socket has, or MISSING if no node
 * has two sockets.
 */
static double busiest_socket(Pool *pool, CpuRates rates)
{
    Interner ids = {pool};
    Spread *nodes = NEW_ARRAY(pool, Spread, rates.count);
    EACH (rate, rates)
        if (rate->bytes_per_second > 0)
            spread_add(&nodes[intern(&ids, KEY(rate->node))], rate->bytes_per_second, 0);
    double most = MISSING;
    for (size_t i = 0; i < ids.keys.count; i++)
        if (nodes[i].count > 1)
            most = fmax(most, nodes[i].max / nodes[i].sum);
    return most;
}

static void one_memory_domain(RuleContext *context)
{
    CountedRegions regions = regions_to_judge(context, rated_source(context->run));
    EACH (region, regions) {
        double share = busiest_socket(context->run->pool, region->set->rates);
        double rate = figure(region, "memory_gb_per_second");
        if (!known(share)) {
            check_needs(context, known(rate) ? "sockets" : "memory-rates");
        } else if (share > threshold(context, "share") && rate >= threshold(context, "bandwidth")) {
            fire_in(context, region,
                    (Finding){.seconds = MISSING,
                              .evidence = {SHARE_ARG("socket", share), FIGURE_ARG("rate", rate)}});
            return;
        }
    }
}

/* An idle CPU may slow down at no cost, so the fastest one is judged. */
static void low_clock(RuleContext *context)
{
    CountedRegions regions = regions_to_judge(context, rated_source(context->run));
    if (!regions.count)
        return;
    const CountedRegion *region = regions.items;
    double hertz = MISSING,
           nominal = region->set->rates.count ? region->set->rates.items->nominal_hertz : MISSING;
    EACH (rate, region->set->rates)
        hertz = fmax(hertz, rate->hertz);
    if (!(hertz > 0 && nominal > 0))
        check_needs(context, "nominal-clock");
    else if (hertz < threshold(context, "ratio") * nominal)
        fire_in(context, region,
                (Finding){.seconds = region->seconds * (1 - hertz / nominal),
                          .evidence = {FIGURE_ARG("slow", hertz / 1e9),
                                       FIGURE_ARG("nominal", nominal / 1e9)}});
}

const Rule rate_rules[] = {
    {.name = "memory-bandwidth", .check = memory_bandwidth, .confidence = CONFIDENCE_MEDIUM},
    {.name = "one-memory-domain", .check = one_memory_domain, .confidence = CONFIDENCE_MEDIUM},
    {.name = "scalar-code", .check = scalar_code, .confidence = CONFIDENCE_LOW},
    {.name = "uneven-cpus", .check = uneven_cpus, .confidence = CONFIDENCE_MEDIUM},
    {.name = "low-clock", .check = low_clock, .confidence = CONFIDENCE_LOW},
    {NULL},
};

static bool has_fired_in(Run *run, const char *rule, const CountedRegion *region)
{
    EACH (item, diagnosis_of(run)->findings) {
        const Region *blamed = (*item)->at.region;
        if (same((*item)->rule, rule) && (blamed ? blamed->id : 0) == region->set->region)
            return true;
    }
    return false;
}

Message rates_verdict(Run *run)
{
    CountedRegions regions = counted_regions(run, rated_source(run));
    const CountedRegion *region = regions.items;
    if (!regions.count || !known(region->seconds))
        return (Message){0};
    bool is_bound = has_fired_in(run, "memory-bandwidth", region);
    double gflops = figure(region, "gflops_per_second");
    double traffic = figure(region, "memory_gb_per_second");
    return (Message){
        region_is_overhead(region) ? "verdict.markers" : "verdict.rates",
        {CODE_ARG("region", region->name),
         {"time", UNIT_DURATION, NUMBER(region->seconds)},
         COUNT_ARG("cpus", region->set->rates.count),
         FIGURE_ARG("gflops", gflops),
         FIGURE_ARG("traffic", traffic),
         FIGURE_ARG("ipc", known(gflops) || known(traffic) ? MISSING : figure(region, "ipc")),
         FLAG_ARG("bound", is_bound),
         FLAG_ARG("domain", has_fired_in(run, "one-memory-domain", region)),
         FLAG_ARG("scalar", !is_bound && has_fired_in(run, "scalar-code", region)),
         FLAG_ARG("next_peaks", known(gflops + traffic) && !known(peaks_of(run).gb_per_second)),
         FLAG_ARG("next_group", !known(gflops) && !known(traffic))}};
}
