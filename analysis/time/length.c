#include "analysis/time/length.h"

#include "analysis/metric.h"
#include "analysis/time/agreement.h"

static const struct {
    const char *metric, *name;
} kinds[] = {
    [TIME_ELAPSED] = {"wall_seconds", "elapsed time"},
    [TIME_LONGEST_THREAD] = {"profiled_seconds", "time of the longest thread"},
    [TIME_CPU_SUM] = {"cpu_seconds", "CPU time of all threads"},
    [TIME_GPU_SUM] = {"gpu_kernel_seconds", "time of all GPU kernels"},
    [TIME_NONE] = {NULL, NULL},
};

TimeKind run_time_kind(Run *run)
{
    TimeKind kind = 0;
    while (kind < TIME_NONE && !(metric_value(run, kinds[kind].metric) > 0))
        kind++;
    return kind;
}

const char *time_kind_name(TimeKind kind)
{
    return kinds[kind].name;
}

double run_seconds(Run *run)
{
    TimeKind kind = run_time_kind(run);
    return kind < TIME_NONE ? metric_value(run, kinds[kind].metric) : MISSING;
}

double run_duration(Run *run)
{
    return run_time_kind(run) <= TIME_LONGEST_THREAD ? run_seconds(run) : MISSING;
}

static bool agree(double a, double b)
{
    return known(a + b) && !times_differ(a, b);
}

double source_duration(Run *run, const Source *source)
{
    Metric believed = metric_of(run, "wall_seconds");
    double own = metric_in(run, source, "wall_seconds");
    if (!(own > 0))
        own = metric_in(run, source, "profiled_seconds");
    if (!(believed.value > 0) || !known(own))
        return own;
    /* Samples miss a sleep at either end of a run, so equal CPU times also show one execution. */
    bool is_same = agree(own, believed.value) ||
                   (own < believed.value && agree(metric_in(run, source, "cpu_seconds"),
                                                  metric_in(run, believed.source, "cpu_seconds")));
    return is_same ? believed.value : own;
}

double source_elapsed(Run *run, const Source *source)
{
    double seconds = source_duration(run, source);
    bool is_elapsed = known(metric_in(run, source, "wall_seconds")) ||
                      seconds == metric_value(run, "wall_seconds");
    return is_elapsed ? seconds : MISSING;
}
