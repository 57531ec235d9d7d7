/*
 * Metrics are the single figures of a run. Each is tried on the sources in order, and the first
 * source that gives a number is used. Several specs may share a key, when a figure can be computed
 * from different kinds of data.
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

/* The key as users know it. */
const char *metric_name(MetricKey key);

/* The metric that users know by that name, or METRIC_COUNT if there is none. */
MetricKey metric_named(const char *name);

/* A list of specs ends with one that has no key. */
typedef struct {
    Column column;

    /* One of these gives it. With none, it is the source's measure of the same key. */
    const char *sql; /* ?1 is the source */
    double (*compute)(Run *run, const Source *source);
    double (*look_up)(Run *run, const Source *source, const char *key);
} MetricSpec;

typedef struct {
    const Column *column;
    double value; /* MISSING if no source gives it */
    const Source *source;
} Metric;

typedef LIST(Metric) Metrics;

/* The figure from the first source that gives it. */
Metric metric_of(Run *run, MetricKey key);

static inline double metric_value(Run *run, MetricKey key)
{
    return metric_of(run, key).value;
}

/* The figure as one source gives it, even if the report prefers another source. */
double metric_in(Run *run, const Source *source, MetricKey key);

/* All that the run has, in the catalog's order. */
Metrics metrics_of(Run *run);

#endif
