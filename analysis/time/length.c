#include "analysis/time/length.h"

#include "analysis/metric.h"
#include "analysis/run_store.h"
#include "analysis/time/agreement.h"
#include "analysis/time/rank_sums.h"

static const struct {
    MetricKey metric;
    const char *name;
} kinds[] = {
    [TIME_ELAPSED] = {METRIC_WALL_SECONDS, "elapsed time"},
    [TIME_LONGEST_THREAD] = {METRIC_PROFILED_SECONDS, "time of the longest thread"},
    [TIME_CPU_SUM] = {METRIC_CPU_SECONDS, "CPU time of all threads"},
    [TIME_GPU_SUM] = {METRIC_GPU_KERNEL_SECONDS, "time of all GPU kernels"},
    [TIME_NONE] = {METRIC_COUNT, NULL},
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

double run_elapsed(Run *run)
{
    return run_time_kind(run) == TIME_ELAPSED ? run_seconds(run) : MISSING;
}

static bool agree(double a, double b)
{
    return known(a + b) && !times_differ(a, b);
}

double source_duration(Run *run, const Source *source)
{
    Metric believed = metric_of(run, METRIC_WALL_SECONDS);
    double own = metric_in(run, source, METRIC_WALL_SECONDS);
    if (!(own > 0))
        own = metric_in(run, source, METRIC_PROFILED_SECONDS);
    if (!(believed.value > 0) || !known(own))
        return own;
    /*
     * Samples miss a sleep at either end of a run. Equal CPU times therefore also show that two
     * sources measured the same execution.
     */
    bool is_same =
        agree(wall_nearest_to(run, source, own, believed.value), believed.value) ||
        (own < believed.value && agree(metric_in(run, source, METRIC_CPU_SECONDS),
                                       metric_in(run, believed.source, METRIC_CPU_SECONDS)));
    return is_same ? believed.value : own;
}

double source_elapsed(Run *run, const Source *source)
{
    double seconds = source_duration(run, source);
    bool is_elapsed = known(metric_in(run, source, METRIC_WALL_SECONDS)) ||
                      seconds == metric_value(run, METRIC_WALL_SECONDS);
    return is_elapsed ? seconds : MISSING;
}

double source_watched(Run *run, const Source *source)
{
    return known_or(source_measure(run, source, MEASURE_WATCHED_SECONDS),
                    source_measure(run, source, MEASURE_WALL_SECONDS));
}

double source_rank_seconds(Run *run, const Source *source)
{
    const RankSums *sums = rank_sums(run, source, 0);
    if (known(sums->longest))
        return sums->ranks * sums->longest;
    /* A summary without ranks may still state the size of the job. */
    return known_or(source_measure(run, source, MEASURE_RANKS_DECLARED),
                    metric_in(run, source, METRIC_RANKS)) *
           source_measure(run, source, MEASURE_WALL_SECONDS);
}
