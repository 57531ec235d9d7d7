/* Rules about the cores, memory and time that a job asked for and did not use, or ran out of. */
#include "analysis/findings/rules/allocation.h"

#include "analysis/completeness.h"
#include "analysis/findings/rules/rule.h"
#include "analysis/run_store.h"
#include "analysis/time/allocation.h"
#include "store/vocabulary.h"

#define TIME_ARG(name, seconds) ((Argument){name, UNIT_DURATION, NUMBER(seconds)})

/*
 * Returns the accounting of a job that has ended. Otherwise it records the need and returns NULL.
 */
static const Allocation *check_allocation(RuleContext *context)
{
    const Allocation *job = allocation_of(context->run);
    if (!job)
        return check_needs(context, "accounting");
    if (job->is_running)
        return check_needs(context, "ended-job");
    context->source = job->source;
    context->whole = job->seconds;
    return job;
}

static const char *state_of(Run *run)
{
    return run_property(run, SECTION_EXPERIMENT, PROPERTY_STATE);
}

/*
 * Returns the share of its memory that the fullest node may have used. Memory is granted for each
 * node. If a job's CPU time would fit on fewer nodes, all its memory may have been on those.
 */
static double fullest_node_share(Run *run, const Allocation *job)
{
    double nodes = known_or(source_measure(run, job->source, MEASURE_HOSTS_DECLARED), 1);
    double efficiency = job->gpus > 0 ? 1 : known_or(allocation_cpu_efficiency(job), 1);
    double busy_nodes = fmin(fmax(ceil(efficiency * nodes), 1), nodes);
    return ratio(job->peak_bytes, job->memory_bytes) * nodes / busy_nodes;
}

static void memory_limit(RuleContext *context)
{
    const Allocation *job = check_allocation(context);
    if (!job)
        return;
    double used = ratio(job->peak_bytes, job->memory_bytes);
    /* The steps that ended well have kept their results. Steps may overlap, hence the limit. */
    double lost = fmin(job->out_of_memory_seconds, job->seconds);
    Finding finding = {
        .variant = lost < job->seconds / 2 ? "step" : NULL,
        .seconds = lost,
        .evidence = {BYTES_ARG("given", job->memory_bytes), BYTES_ARG("peak", job->peak_bytes)}};
    /* A job that went on after its failed step has lost little, so it gets only a note. */
    bool has_recovered = !job->ran_out_of_memory && known(job->out_of_memory_seconds);
    if (!job->ran_out_of_memory) {
        finding.variant = has_recovered ? "step" : used > 1 ? "over" : "near";
        finding.seconds = MISSING;
    }
    if (job->ran_out_of_memory || has_recovered || used > threshold(context, "near"))
        check_fire(context, finding);
    else if (!known(used))
        check_needs(context, "job-usage");
    else if (fullest_node_share(context->run, job) > threshold(context, "near"))
        check_needs(context, "node-memory");
}

static void time_limit(RuleContext *context)
{
    const Allocation *job = check_allocation(context);
    if (!job)
        return;
    Finding finding = {
        .seconds = job->seconds,
        .evidence = {TIME_ARG("limit", job->time_limit), TIME_ARG("elapsed", job->seconds)}};
    bool is_loose = job->seconds < threshold(context, "use") * job->time_limit &&
                    job->time_limit > threshold(context, "least_seconds");
    if (job->ran_out_of_time) {
        check_fire(context, finding);
    } else if (!known(job->time_limit) || !state_of(context->run)) {
        check_needs(context, "job-usage");
    } else if (!run_is_complete(context->run)) {
        check_needs(context, "ended-job");
    } else if (is_loose) {
        finding.variant = "loose";
        finding.seconds = MISSING;
        check_fire(context, finding);
    }
}

static const char *cores_variant(CoreUse use, const Allocation *job)
{
    if (use == CORES_DORMANT)
        return "gpus";
    if (job->cores == 1)
        return "one";
    return use == CORES_SERIAL ? "serial" : use == CORES_HALF ? "half" : NULL;
}

static void unused_cores(RuleContext *context)
{
    Run *run = context->run;
    const Allocation *job = check_allocation(context);
    if (!job)
        return;
    CoreUse use = allocation_core_use(run, job);
    if (use == CORES_UNKNOWN)
        check_needs(context, job->gpus > 0 ? "job-without-gpus" : "job-usage");
    else if (job->seconds < threshold(context, "least_seconds"))
        check_needs(context, "longer-job");
    if (context->needs || use == CORES_BUSY)
        return;
    double efficiency = allocation_cpu_efficiency(job);
    /* If a profile saw a worker on each core, its own findings say what the workers waited for. */
    double workers = run_is_only_accounting(run) ? MISSING : workers_of(run);
    double enough = threshold(context, "use") * job->cores;
    bool is_explained = workers >= enough && check_found(context, "*");
    Finding finding = {
        .variant = cores_variant(use, job),
        .seconds = is_explained ? MISSING : job->seconds * (1 - efficiency),
        .evidence = {COUNT_ARG("cores", job->cores),
                     {"busy", UNIT_NUMBER, NUMBER(efficiency * job->cores)},
                     COUNT_ARG("gpus", job->gpus),
                     COUNT_ARG("workers", workers < enough ? workers : MISSING),
                     TIME_ARG("cpu", job->cpu_seconds),
                     SHARE_ARG("efficiency", efficiency),
                     {"hours", UNIT_NUMBER, NUMBER(allocation_idle_core_hours(job))}}};
    check_fire(context, finding);
}

static void unused_memory(RuleContext *context)
{
    const Allocation *job = check_allocation(context);
    if (!job)
        return;
    double used = ratio(job->peak_bytes, job->memory_bytes);
    if (!known(used + job->cores))
        check_needs(context, "job-usage");
    else if (job->ran_out_of_memory || job->ran_out_of_time)
        check_needs(context, "ended-job");
    else if (job->seconds < threshold(context, "least_seconds"))
        check_needs(context, "longer-job");
    else if (used < threshold(context, "use") &&
             fullest_node_share(context->run, job) >= threshold(context, "use"))
        check_needs(context, "node-memory");
    else if (used < threshold(context, "use") &&
             job->memory_bytes > threshold(context, "bytes_per_core") * job->cores)
        check_fire(context, (Finding){.seconds = MISSING,
                                      .evidence = {BYTES_ARG("given", job->memory_bytes),
                                                   BYTES_ARG("peak", job->peak_bytes)}});
}

const Rule allocation_rules[] = {
    {.name = "memory-limit",
     .check = memory_limit,
     .confidence = CONFIDENCE_HIGH,
     .finds_failure = true},
    {.name = "time-limit", .check = time_limit, .confidence = CONFIDENCE_HIGH},
    {.name = "unused-cores", .check = unused_cores, .confidence = CONFIDENCE_MEDIUM},
    {.name = "unused-memory", .check = unused_memory, .confidence = CONFIDENCE_MEDIUM},
    {.name = NULL},
};

/* Returns the finding that costs most time, or else that about unused memory, or NULL. */
static const Finding *leading_finding(Run *run)
{
    const Tuning *tuning = run_tuning(run);
    Fired fired = {0};
    for (const Rule *rule = allocation_rules; rule->name; rule++)
        if (!tuning_ignores(tuning, rule->name))
            rule->check(&(RuleContext){.run = run,
                                       .rule = rule,
                                       .tuning = tuning,
                                       .fired = &fired,
                                       .samples = MISSING,
                                       .is_timed = true});
    const Finding *leading = NULL;
    EACH (finding, fired)
        if (leading ? (*finding)->seconds > leading->seconds
                    : known((*finding)->seconds) || same((*finding)->rule, "unused-memory"))
            leading = *finding;
    return leading;
}

static double kernel_share(const Allocation *job)
{
    return ratio(job->system_seconds, job->cpu_seconds);
}

static const char *key_without_finding(Run *run, const Allocation *job)
{
    if (job->is_running)
        return "verdict.job-running";
    if (!run_is_complete(run))
        return "verdict.job-ended";
    if (!known(allocation_cpu_efficiency(job)))
        return "verdict.job-unmeasured";
    if (known(allocation_overrun_cores(job)))
        return "verdict.job-overrun";
    if (job->gpus > 0)
        return "verdict.job-gpus";
    if (allocation_core_use(run, job) != CORES_BUSY)
        return "verdict.job-plain";
    return kernel_share(job) > tuning_threshold(run_tuning(run), "kernel-time.share")
               ? "verdict.job-kernel"
               : "verdict.job-busy";
}

Message allocation_verdict(Run *run)
{
    const Allocation *job = allocation_of(run);
    const Finding *finding = leading_finding(run);
    if (finding)
        return finding_part(run->pool, finding, "verdict");
    return (Message){.key = key_without_finding(run, job),
                     .arguments = {TIME_ARG("elapsed", job->seconds),
                                   COUNT_ARG("cores", job->cores),
                                   {"state", UNIT_TEXT, TEXT(state_of(run))},
                                   {"busy", UNIT_NUMBER, NUMBER(allocation_overrun_cores(job))},
                                   SHARE_ARG("kernel", kernel_share(job)),
                                   SHARE_ARG("efficiency", allocation_cpu_efficiency(job))}};
}
