#include "analysis/findings/verdict.h"

#include "analysis/calls/gpu.h"
#include "analysis/code/names.h"
#include "analysis/code/sampling.h"
#include "analysis/completeness.h"
#include "analysis/findings/rules/allocation.h"
#include "analysis/findings/rules/rates.h"
#include "analysis/findings/tuning.h"
#include "analysis/io/io_log.h"
#include "analysis/part.h"
#include "analysis/run_store.h"
#include "analysis/time/allocation.h"

/* If the hottest function has less than this share, the profile is called flat. */
#define FLAT_PERCENT 15

static const Finding *named(Findings findings, const char *rule, const char *variant)
{
    EACH (finding, findings)
        if (same((*finding)->rule, rule) && same((*finding)->variant, variant))
            return *finding;
    return NULL;
}

/* Returns a finding that has no estimate but forbids calling the run healthy, or NULL. */
static const Finding *objection(Run *run)
{
    const Diagnosis *diagnosis = diagnosis_of(run);
    const Finding *finding = named(diagnosis->findings, "compiler-flags", "level");
    finding = finding ? finding : named(diagnosis->findings, "memory-imbalance", "full");
    finding = finding ? finding : named(diagnosis->caveats, "distortion", NULL);
    finding = finding ? finding : named(diagnosis->caveats, "off-cpu", "ranks");
    return finding ? finding : named(diagnosis->caveats, "off-cpu", NULL);
}

static const char *key_for_ranks(Run *run, const Balance *balance)
{
    bool is_mostly_startup =
        balance->startup_seconds > balance->imbalance_seconds + balance->communication_seconds;
    if (balance->parallel_efficiency <
        tuning_threshold(run_tuning(run), "findings.healthy_efficiency"))
        return is_mostly_startup ? "verdict.startup" : "verdict.middling";
    if ((double)balance->ranks.count < metric_value(run, METRIC_RANKS_DECLARED))
        return "verdict.some-ranks";
    return run_is_complete(run) ? "verdict.parallel" : "verdict.incomplete";
}

static bool lacks(Run *run, const char *needs)
{
    EACH (unchecked, diagnosis_of(run)->unchecked)
        if (same(unchecked->needs, needs))
            return true;
    return false;
}

/* Tells whether the functions' shares measure something other than time, such as page faults. */
static bool counts_events(Run *run)
{
    return source_measure(run, functions_of(run)->source, MEASURE_SAMPLES_ARE_TIME) == 0;
}

static double busy_cores(Run *run)
{
    const Account *usage = usage_account(run);
    return known_or(metric_value(run, METRIC_CPUS_UTILISED),
                    usage ? account_cpu_seconds(usage) / usage->length : MISSING);
}

/* Tells whether the only source is a log of files, which gives the run's length and its I/O. */
static bool has_only_io_log(Run *run)
{
    const IoLog *log = io_log_of(run);
    return log && run->sources.count == 1 && known(log->length);
}

/* A run is called healthy only as far as something could be checked. */
static const char *key_without_finding(Run *run, const Function *hottest)
{
    const Balance *balance = balance_of(run, 0);
    bool is_checked = diagnosis_of(run)->passed.count > 0;
    if (has_only_io_log(run) && lacks(run, "longer-run"))
        return "verdict.too-short";
    if (has_only_io_log(run))
        return known(io_log_of(run)->mean_seconds) ? "verdict.little-io" : "verdict.no-io";
    if (!run_is_complete(run) && !(balance && balance->ranks.count > 1))
        return "verdict.incomplete";
    double shortest = tuning_threshold(run_tuning(run), "findings.shortest_mpi_run");
    if (lacks(run, "longer-run") || (balance && balance->length < shortest && !hottest))
        return "verdict.too-short";
    if (balance && balance->ranks.count > 1)
        return is_checked || lacks(run, "all-ranks") ? key_for_ranks(run, balance)
                                                     : "verdict.unknown";
    if (metric_value(run, METRIC_SAMPLES) <
        tuning_threshold(run_tuning(run), "findings.samples_to_pass"))
        return metric_value(run, METRIC_SAMPLES) > 0 ? "verdict.too-thin" : "verdict.no-samples";
    if (hottest && source_flag(run, functions_of(run)->source, MEASURE_SAMPLES_ARE_SLEEP))
        return "verdict.asleep";
    if (hottest && counts_events(run))
        return "verdict.events";
    if (hottest && hottest->activity == ACTIVITY_IDLE_CPU)
        return "verdict.idle";
    if (hottest && hottest->type == CODE_TYPE_PROGRAM)
        return "verdict.unknown";
    /*
     * No check can pass on a serial program that was only instrumented, but its times are reliable.
     */
    if (hottest && hottest->is_named && lacks(run, "sampler"))
        return "verdict.healthy";
    if (hottest)
        return is_checked && (hottest->is_named || has_module(hottest)) ? "verdict.healthy"
                                                                        : "verdict.unknown";
    if (source_flag(run, run_source(run, "gpu_activity"), MEASURE_GPU_LACKS_GRAPH_KERNELS))
        return "verdict.graph-kernels";
    if (table_of(run, &gpu_kernels_table, 0)->rows.count)
        return "verdict.kernels";
    if (balance)
        return "verdict.one-rank";
    if (run_source(run, "gpu_activity"))
        return "verdict.no-kernels";
    if (known(metric_value(run, METRIC_MPI_PERCENT)) && !places_of(run))
        return "verdict.totals";
    if (places_of(run))
        return is_checked ? "verdict.partial" : "verdict.unknown";
    return known(fmax(metric_value(run, METRIC_IPC), busy_cores(run))) ? "verdict.counted"
                                                                       : "verdict.unknown";
}

/* Names the one measurement that would tell most about a run in which nothing was found. */
static const char *next_measurement(Run *run, const Function *hottest)
{
    if (!hottest)
        return "next_samples";
    if (is_scripted(run, functions_of(run)->source))
        return "next_script";
    if (!hottest->is_named && is_application(hottest->kind))
        return "next_symbols";
    if (lacks(run, "loops") && is_application(hottest->kind))
        return "next_loops";
    return lacks(run, "counters") ? "next_counters" : "next_scaling";
}

#define HOT_LOOP_PERCENT 5

/* Returns the hottest loop that has source lines and is large enough to be named, or NULL. */
static const Loop *hot_loop(Run *run)
{
    const Loops *loops = loops_of(run);
    for (size_t i = 0; loops && i < loops->all.count; i++) {
        const Loop *loop = &loops->all.items[i];
        if (loop->location && loop->self_percent >= HOT_LOOP_PERCENT)
            return loop;
    }
    return NULL;
}

static Message startup_verdict(Run *run)
{
    return (Message){"verdict.startup",
                     {{"startup", UNIT_SECONDS, NUMBER(balance_of(run, 0)->startup_seconds)},
                      {"wall", UNIT_SECONDS, NUMBER(run_duration(run))}}};
}

Message verdict_of(Run *run)
{
    if (run_is_only_accounting(run))
        return allocation_verdict(run);
    /* No finding can explain a run that is mostly MPI_Init and MPI_Finalize. */
    const Balance *balance = balance_of(run, 0);
    if (balance && balance->startup_seconds > balance->length / 2)
        return startup_verdict(run);
    const Finding *finding = diagnosis_cause(diagnosis_of(run));
    if (finding)
        return finding_part(run->pool, finding, "verdict");
    const Account *account = account_of(run);
    if (account && account->places && account_shows_only_launcher(account))
        return (Message){"verdict.launcher",
                         {CODE_ARG("launcher", account_busiest(account)->thread->name)}};
    const Functions *functions = functions_of(run);
    bool has_time = functions && functions->all.count && metric_value(run, METRIC_SAMPLES) != 0;
    const Function *hottest = has_time ? functions->all.items : NULL;
    const char *key = key_without_finding(run, hottest);
    if (matches_any(key, "verdict.parallel|verdict.one-rank|verdict.healthy|verdict.partial") &&
        objection(run))
        return finding_part(run->pool, objection(run), "verdict");
    if (!hottest && matches_any(key, "verdict.counted|verdict.unknown|verdict.too-short") &&
        rates_verdict(run).key)
        return rates_verdict(run);
    if (same(key, "verdict.startup"))
        return startup_verdict(run);
    if (hottest && counts_events(run) && same(key, "verdict.parallel"))
        hottest = NULL;
    const Table *kernels = table_of(run, &gpu_kernels_table, 0);
    const BalanceBounds *bounds = balance_bounds_of(run);
    bool has_kernels = kernels->rows.count > 0;
    double cores = busy_cores(run);
    const Loop *loop = hot_loop(run);
    const LoopBody *body = loop && loop->is_innermost ? loop->body : NULL;
    return (Message){
        key,
        {
            {"wall", UNIT_SECONDS, NUMBER(run_duration(run))},
            FLAG_ARG("part", shown_part(run).name),
            COUNT_ARG("ranks", metric_value(run, METRIC_RANKS)),
            COUNT_ARG("declared", metric_value(run, METRIC_RANKS_DECLARED)),
            COUNT_ARG("samples", metric_value(run, METRIC_SAMPLES)),
            SHARE_ARG("efficiency", metric_value(run, METRIC_PARALLEL_EFFICIENCY)),
            SHARE_ARG("used", account ? account_efficiency(account) : MISSING),
            SHARE_ARG("mpi", metric_value(run, METRIC_MPI_PERCENT) / 100),
            SHARE_ARG("io", metric_value(run, METRIC_IO_PERCENT) / 100),
            FLAG_ARG("io_partial", io_log_of(run) && io_log_of(run)->is_partial),
            CODE_ARG("function", has_name(run, hottest) ? hottest->name : NULL),
            CODE_ARG("module", has_module(hottest) ? hottest->module : NULL),
            FLAG_ARG("flat", hottest && hottest->self_percent < FLAT_PERCENT),
            SHARE_ARG("share", hottest ? hottest->self_percent / 100 : MISSING),
            CODE_ARG("kernel", has_kernels ? table_text(kernels, 0, "name") : NULL),
            SHARE_ARG("kernel_share",
                      has_kernels ? table_number(kernels, 0, "percent") / 100 : MISSING),
            SHARE_ARG("uneven", bounds ? (bounds->busiest_high - bounds->mean_useful) / bounds->wall
                                       : MISSING),
            CODE_ARG("loop", loop ? loop->location : NULL),
            SHARE_ARG("loop_share", loop ? loop->self_percent / 100 : MISSING),
            FLAG_ARG(body && body->is_vectorised ? "vectorised" : "scalar", body),
            CODE_ARG("event", sampled_event_of(run)),
            FLAG_ARG(next_measurement(run, hottest), true),
            {"ipc", UNIT_NUMBER, NUMBER(metric_value(run, METRIC_IPC))},
            {"cores", UNIT_NUMBER, NUMBER(fabs(cores - 1) < 0.005 ? 1 : cores)},
        }};
}
