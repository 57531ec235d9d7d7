/* Rules about what keeps a GPU from running kernels. All times are per process. */
#include "analysis/calls/gpu.h"

#include "analysis/findings/rules/rule.h"
#include "analysis/run_store.h"
#include "analysis/time/length.h"

typedef struct {
    const Table *kernels, *copies, *calls;
    double processes;
    double kernel_seconds, device_seconds; /* The device's seconds include the copies. */
} Gpu;

/*
 * Measures findings against the elapsed time if the GPU's sums fit into it. Otherwise they are
 * measured against the largest sum. That is not an elapsed time, so the findings then have a share
 * but no seconds.
 */
static const Gpu *check_gpu(RuleContext *context)
{
    Run *run = context->run;
    const Table *kernels = table_of(run, &gpu_kernels_table, 0);
    EACH (source, run->sources)
        if (source_flag(run, source, MEASURE_GPU_LACKS_GRAPH_KERNELS))
            return check_needs(context, "gpu-graphs");
    if (!kernels->rows.count)
        return check_needs(context, "gpu");
    const Source *source = kernels->source;
    if (source_flag(run, source, MEASURE_GPU_IS_PARTIAL))
        return check_needs(context, "whole-gpu");
    Gpu *gpu = NEW(run->pool, Gpu);
    *gpu = (Gpu){kernels, table_of(run, &gpu_copies_table, 0), table_of(run, &gpu_calls_table, 0),
                 gpu_processes(run, source)};
    double copies = metric_in(run, source, METRIC_GPU_COPY_SECONDS) / gpu->processes;
    double calls = metric_in(run, source, METRIC_GPU_CALL_SECONDS) / gpu->processes;
    gpu->kernel_seconds = table_sum(kernels, "seconds") / gpu->processes;
    gpu->device_seconds = add_known(gpu->kernel_seconds, copies);
    double wall = run_elapsed(run);
    bool fits = fmax(fmax(gpu->kernel_seconds, copies), calls) <= wall;
    check_against(context, source, fits ? wall : fmax(gpu->device_seconds, calls));
    context->is_timed = fits;
    return gpu;
}

/*
 * Returns the time in those roles, or MISSING unless the table has times and the same source as the
 * kernels.
 */
static double seconds_in(const Gpu *gpu, const Table *table, const char *roles)
{
    return table->source == gpu->kernels->source ? gpu_role_seconds(table, roles) / gpu->processes
                                                 : MISSING;
}

static bool has_role(const Table *table, size_t row, const char *roles)
{
    const char *role = table_text(table, row, "role");
    return role && matches_any(role, roles);
}

static double count_in(const Table *table, const char *roles, const char *key)
{
    double sum = MISSING;
    for (size_t row = 0; row < table->rows.count; row++)
        if (has_role(table, row, roles))
            sum = add_known(sum, table_number(table, row, key));
    return sum;
}

#define SUM_ARG(name, seconds) ((Argument){name, UNIT_SECONDS, NUMBER(seconds)})

/*
 * If a finding's share is not a share of the run, this argument gives the seconds that it is a
 * share of.
 */
static Argument base_arg(const RuleContext *context)
{
    return SUM_ARG("base", context->is_timed ? MISSING : context->whole);
}

static void gpu_idle(RuleContext *context)
{
    const Gpu *gpu = check_gpu(context);
    if (!gpu)
        return;
    if (!context->is_timed) {
        check_needs(context, "gpu-wall");
        return;
    }
    double busy = gpu->kernel_seconds / context->whole;
    if (busy < threshold(context, "busy"))
        check_fire(context, (Finding){.seconds = context->whole - gpu->kernel_seconds,
                                      .evidence = {SHARE_ARG("busy", busy),
                                                   SUM_ARG("kernels", gpu->kernel_seconds)}});
}

static void gpu_copies(RuleContext *context)
{
    const char *transfers = "to-device|to-host";
    const Gpu *gpu = check_gpu(context);
    if (!gpu)
        return;
    double seconds = seconds_in(gpu, gpu->copies, transfers);
    if (!known(seconds))
        check_needs(context, "gpu-copies");
    if (!(seconds > threshold(context, "ratio") * gpu->kernel_seconds))
        return;
    check_fire(
        context,
        (Finding){.seconds = seconds,
                  .evidence = {SUM_ARG("copies", seconds), SUM_ARG("kernels", gpu->kernel_seconds),
                               COUNT_ARG("count", round(count_in(gpu->copies, transfers, "calls") /
                                                        gpu->processes)),
                               BYTES_ARG("bytes", count_in(gpu->copies, transfers, "bytes") /
                                                      gpu->processes),
                               base_arg(context)}});
}

/* Uses the typical length of each launch call, because the first launch also loads the code. */
static double launching_seconds(const RuleContext *context, const Gpu *gpu)
{
    double seconds = MISSING;
    for (size_t row = 0; gpu->calls->source == gpu->kernels->source && row < gpu->calls->rows.count;
         row++)
        if (has_role(gpu->calls, row, "launch"))
            seconds = add_known(seconds, table_number(gpu->calls, row, "calls") *
                                             gpu_usual_seconds(gpu->calls, row));
    double assumed = table_sum(gpu->kernels, "calls") * threshold(context, "launch_seconds");
    return known_or(seconds, assumed) / gpu->processes;
}

static void gpu_short_kernels(RuleContext *context)
{
    const Gpu *gpu = check_gpu(context);
    if (!gpu)
        return;
    const Table *kernels = gpu->kernels;
    const char *commonest = NULL;
    double limit = threshold(context, "seconds"), launches = 0, most = 0;
    for (size_t row = 0; row < kernels->rows.count; row++) {
        double calls = table_number(kernels, row, "calls");
        if (!(gpu_usual_seconds(kernels, row) < limit))
            continue;
        launches += calls;
        commonest = calls > most ? table_text(kernels, row, "name") : commonest;
        most = fmax(most, calls);
    }
    double share = ratio(launches, table_sum(kernels, "calls"));
    if (launches / gpu->processes < threshold(context, "launches") ||
        !(share >= threshold(context, "short")))
        return;
    double seconds = share * launching_seconds(context, gpu);
    if (!context->is_timed)
        context->whole = fmax(context->whole, gpu->device_seconds + seconds);
    check_fire(context, (Finding){.seconds = seconds,
                                  .evidence = {COUNT_ARG("launches", launches),
                                               SHARE_ARG("short", share),
                                               {"limit", UNIT_DURATION, NUMBER(limit)},
                                               SUM_ARG("launching", seconds),
                                               CODE_ARG("kernel", commonest),
                                               base_arg(context)}});
}

static const char *longest_in(const Table *table, const char *roles)
{
    for (size_t row = 0; row < table->rows.count; row++)
        if (has_role(table, row, roles))
            return table_text(table, row, "name");
    return NULL;
}

/* Waiting for a GPU that is working loses nothing, unless the host could have worked meanwhile. */
static void gpu_synchronising(RuleContext *context)
{
    const Gpu *gpu = check_gpu(context);
    if (!gpu)
        return;
    double seconds = seconds_in(gpu, gpu->calls, "synchronise");
    if (!known(seconds))
        check_needs(context, "gpu-calls");
    if (!(seconds > threshold(context, "share") * context->whole))
        return;
    double waits = count_in(gpu->calls, "synchronise", "calls");
    double launches = table_sum(gpu->kernels, "calls");
    bool is_frequent = waits > threshold(context, "per_launch") * launches;
    double loss = context->is_timed && is_frequent
                      ? fmin(seconds, context->whole - gpu->device_seconds)
                      : seconds - gpu->device_seconds;
    bool is_costly = loss >= threshold(context, "findings.least_share") * context->whole;
    if (!is_frequent && !is_costly)
        return;
    check_fire(
        context,
        (Finding){.seconds = is_costly ? loss : MISSING,
                  .at = {.call = longest_in(gpu->calls, "synchronise")},
                  .evidence = {SUM_ARG("waiting", seconds), SUM_ARG("working", gpu->device_seconds),
                               COUNT_ARG("waits", waits), COUNT_ARG("launches", launches),
                               is_costly ? base_arg(context) : SUM_ARG("base", MISSING)}});
}

/* The first allocation also starts the runtime, so each call's longest instance is left out. */
static double repeated_allocation_seconds(const Gpu *gpu)
{
    const Table *calls = gpu->calls;
    double seconds = 0;
    for (size_t row = 0; row < calls->rows.count; row++) {
        if (!has_role(calls, row, "allocate"))
            continue;
        double total = table_number(calls, row, "seconds");
        double usual = table_number(calls, row, "calls") * gpu_usual_seconds(calls, row);
        seconds += known_or(total - table_number(calls, row, "max_seconds"), fmin(total, usual));
    }
    return seconds / gpu->processes;
}

/* Freeing memory waits for the GPU, so the time for which the GPU worked is not counted as lost. */
static void gpu_allocation(RuleContext *context)
{
    const Gpu *gpu = check_gpu(context);
    if (!gpu)
        return;
    double seconds = seconds_in(gpu, gpu->calls, "allocate");
    if (!known(seconds)) {
        check_needs(context, "gpu-calls");
        return;
    }
    double count = round(count_in(gpu->calls, "allocate", "calls") / gpu->processes);
    double loss = repeated_allocation_seconds(gpu) - gpu->device_seconds;
    if (count >= threshold(context, "calls") && loss > threshold(context, "share") * context->whole)
        check_fire(context, (Finding){.seconds = loss,
                                      .at = {.call = longest_in(gpu->calls, "allocate")},
                                      .evidence = {SUM_ARG("allocating", seconds),
                                                   SUM_ARG("working", gpu->device_seconds),
                                                   COUNT_ARG("count", count), base_arg(context)}});
}

const Rule gpu_rules[] = {
    {"gpu-idle", gpu_idle, CONFIDENCE_LOW},
    {"gpu-copies", gpu_copies, CONFIDENCE_MEDIUM, "gpu-idle", .is_cause = true},
    {"gpu-short-kernels", gpu_short_kernels, CONFIDENCE_MEDIUM, "gpu-idle", .is_cause = true},
    {"gpu-allocation", gpu_allocation, CONFIDENCE_MEDIUM, "gpu-idle", .is_cause = true},
    {"gpu-synchronising", gpu_synchronising, CONFIDENCE_LOW, "gpu-idle"},
    {NULL},
};
