#include "analysis/metric.h"

#include "analysis/catalog.h"
#include "analysis/run_store.h"

static const char *const names[] = {
#define METRIC(constant, name) [constant] = (name),
#include "analysis/metrics.def"
};

const char *metric_name(MetricKey key)
{
    return names[key];
}

MetricKey metric_named(const char *name)
{
    MetricKey key = 0;
    while (key < METRIC_COUNT && !same(names[key], name))
        key++;
    return key;
}

static const MetricSpec *next_spec(size_t *list, const MetricSpec *spec)
{
    spec = spec ? spec + 1 : catalog_metrics[0];
    while (spec && !spec->column.key)
        spec = catalog_metrics[++*list];
    return spec;
}

static double try_spec(Run *run, const Source *source, const MetricSpec *spec)
{
    if (spec->compute)
        return spec->compute(run, source);
    if (spec->look_up)
        return spec->look_up(run, source, spec->column.key);
    if (spec->sql)
        return store_number(run->store, spec->sql, VALUES(NUMBER(source->id)));
    return source_measure(run, source, measure_named(spec->column.key));
}

static const void *compute_metric(Run *run, const void *first, int64_t scope)
{
    (void)scope;
    const Column *column = first;
    Metric *metric = NEW(run->pool, Metric);
    EACH (source, run->sources) {
        size_t list = 0;
        for (const MetricSpec *spec = NULL; (spec = next_spec(&list, spec));) {
            if (!same(spec->column.key, column->key))
                continue;
            *metric = (Metric){&spec->column, try_spec(run, source, spec), source};
            if (known(metric->value))
                return metric;
        }
    }
    *metric = (Metric){column, MISSING};
    return metric;
}

Metric metric_of(Run *run, MetricKey key)
{
    size_t list = 0;
    for (const MetricSpec *spec = NULL; (spec = next_spec(&list, spec));)
        if (same(spec->column.key, names[key]))
            return *(const Metric *)run_memo(run, compute_metric, &spec->column, 0);
    return (Metric){.value = MISSING};
}

double metric_in(Run *run, const Source *source, MetricKey key)
{
    double value = MISSING;
    size_t list = 0;
    for (const MetricSpec *spec = NULL; !known(value) && (spec = next_spec(&list, spec));)
        if (same(spec->column.key, names[key]))
            value = try_spec(run, source, spec);
    return value;
}

Metrics metrics_of(Run *run)
{
    Metrics metrics = {0};
    size_t list = 0;
    for (const MetricSpec *spec = NULL; (spec = next_spec(&list, spec));) {
        Metric metric = metric_of(run, metric_named(spec->column.key));
        if (known(metric.value) && metric.column == &spec->column)
            PUSH(run->pool, metrics, metric);
    }
    return metrics;
}
