/*
 * A metric is a single figure of a run, such as its load balance. The run's sources are tried in
 * order, and the first one that gives a number is used. Several specs may share a key if the figure
 * can be computed from different kinds of data. The run owns all results.
 */
#ifndef ANALYSIS_METRIC_H
#define ANALYSIS_METRIC_H

#include "analysis/column.h"
#include "analysis/run.h"

typedef enum {
#define METRIC(constant, name) constant,
#include "analysis/metrics.def"
#undef METRIC
    METRIC_COUNT
} MetricKey;

/* Returns the name by which users know the metric. */
const char *metric_name(MetricKey key);

/* Returns the metric with that name, or METRIC_COUNT if there is none. */
MetricKey metric_named(const char *name);

/* A list of specs ends with one that has no key. */
typedef struct {
    Column column;

    /*
     * At most one of these three is set, and it computes the value. If none is set, the value is
     * the source's measure with the same key.
     */
    const char *sql; /* ?1 is the id of the source. */
    double (*compute)(Run *run, const Source *source);
    double (*look_up)(Run *run, const Source *source, const char *key);
} MetricSpec;

typedef struct {
    const Column *column;
    double value; /* MISSING if no source gives it */
    const Source *source;
} Metric;

typedef LIST(Metric) Metrics;

/* Returns the metric from the first source that gives it. */
Metric metric_of(Run *run, MetricKey key);

static inline double metric_value(Run *run, MetricKey key)
{
    return metric_of(run, key).value;
}

/* Returns the value that one source gives, even if the report prefers another source. */
double metric_in(Run *run, const Source *source, MetricKey key);

/* Returns all the metrics that the run has a value for, in the catalog's order. */
Metrics metrics_of(Run *run);

#endif
