/* analysis/metrics.def and the specs in the catalog must name the same metrics. */
#include "analysis/catalog.h"
#include "store/measure.h"
#include "tests/unit/support.h"

static void each_spec_has_a_key_and_each_key_a_spec(void **state)
{
    (void)state;
    bool has_spec[METRIC_COUNT] = {false};
    for (const MetricSpec *const *list = catalog_metrics; *list; list++)
        for (const MetricSpec *spec = *list; spec->column.key; spec++) {
            MetricKey key = metric_named(spec->column.key);
            if (key == METRIC_COUNT)
                fail_msg("%s is not in analysis/metrics.def", spec->column.key);
            else
                has_spec[key] = true;
        }
    for (MetricKey key = 0; key < METRIC_COUNT; key++)
        if (!has_spec[key])
            fail_msg("%s has no MetricSpec", metric_name(key));
}

static void a_metric_without_a_formula_is_a_measure(void **state)
{
    (void)state;
    for (const MetricSpec *const *list = catalog_metrics; *list; list++)
        for (const MetricSpec *spec = *list; spec->column.key; spec++)
            if (!spec->sql && !spec->compute && !spec->look_up &&
                measure_named(spec->column.key) == MEASURE_COUNT)
                fail_msg("%s is not in store/measures.def", spec->column.key);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_spec_has_a_key_and_each_key_a_spec),
        cmocka_unit_test(a_metric_without_a_formula_is_a_measure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
