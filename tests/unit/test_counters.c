#include "tests/unit/support.h"

#include "analysis/counters/counters.h"

/* A run of two seconds with those rows of perf stat. */
static Run *counted(Fixture *fixture, const char *rows)
{
    return ingest_text(
        fixture, "s.txt",
        pool_printf(fixture->pool,
                    "Performance counter stats for './app':\n%s2.000000000 seconds time elapsed\n",
                    rows));
}

static void check_node(Run *run, const char *title, double value, const char *basis)
{
    const Table *table = table_of(run, &counter_trees_table, 0);
    for (size_t row = 0; row < table->rows.count; row++)
        if (same(table_text(table, row, "node"), title)) {
            assert_near(table_number(table, row, "value"), value);
            assert_string_equal(table_text(table, row, "basis"), basis);
            return;
        }
    fail_msg("there is no node %s", title);
}

/* A formula that is malformed or has an unknown term fails an assertion. */
static void every_formula_is_sound(void **state)
{
    Run *run = counted(*state, "1 cs\n");
    const CounterModel *model = counter_model(run);
    Quantities *quantities = quantities_new(run);
    EACH (key, model->keys.keys)
        assert_int_equal(quantity_of(quantities, key->at).basis, BASIS_ABSENT);
    EACH (line, model->events)
        quantities_add(quantities, line->key, 1);
    quantities_add(quantities, "seconds", 1);
    for (const MetricSpec *spec = counter_metrics; spec->column.key; spec++)
        if (spec->look_up && !known(quantity_value(quantities, spec->column.key)))
            fail_msg("no formula gives %s", spec->column.key);
}

static void names_lose_their_pmu_and_modifiers(void **state)
{
    static const char *const cases[][4] = {
        {"cycles:uP", "cycles", "", "u"},
        {"cpu_core/cycles/k", "cycles", "cpu_core", "k"},
        {"cpu_atom/cycles:u/", "cycles", "cpu_atom", "u"},
        {"cpu/cycles/uk", "cycles", "", ""},
        {"cycles:u [cpu_core]", "cycles", "cpu_core", "u"},
        {"sched:sched_switch", "sched:sched_switch", "", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EventName name = event_name(((Fixture *)*state)->pool, cases[i][0]);
        assert_string_equal(name.event, cases[i][1]);
        assert_string_equal(name.pmu, cases[i][2]);
        assert_string_equal(name.levels, cases[i][3]);
    }
}

static void derives_rates_and_the_cache_tree(void **state)
{
    Run *run = counted(
        *state, "4000.00 msec task-clock\n8000000000 cpu-cycles (40.00%)\n"
                "4000000000 instructions\n1000000000 L1-dcache-loads\n"
                "100000000 L1-dcache-load-misses\n40000000 LLC-loads\n10000000 LLC-load-misses\n");
    assert_near(metric_value(run, METRIC_IPC), 0.5);
    assert_near(metric_value(run, METRIC_GHZ), 2);
    assert_near(metric_value(run, METRIC_L1D_MPKI), 25);
    assert_near(metric_value(run, METRIC_L2_MPKI), 10);
    assert_near(metric_value(run, METRIC_MEMORY_GB_PER_SECOND), 0.32);
    assert_near(metric_value(run, METRIC_COUNTER_RUNNING_PERCENT), 40);
    assert_near(metric_value(run, METRIC_BRANCH_MPKI), MISSING);
    check_node(run, "L1 hits", 9e8, "derived");
    check_node(run, "L2 hits", 6e7, "derived");
    check_node(run, "From memory", 1e7, "measured");
}

static void a_part_is_a_lower_bound(void **state)
{
    Run *run =
        counted(*state, "1000 instructions\n10 branch-misses\n50.00 Joules power/energy-pkg/\n");
    check_node(run, "Branches", 10, "partial");
    check_node(run, "Predicted", MISSING, "absent");
    check_node(run, "Energy (J)", 50, "partial");
    assert_near(metric_value(run, METRIC_WATTS), 25);
    assert_near(metric_value(run, METRIC_ENERGY_DELAY), 100);
}

static void a_negative_remainder_is_flagged(void **state)
{
    check_node(counted(*state, "100 L1-dcache-loads\n130 L1-dcache-load-misses\n"), "L1 hits", -30,
               "inconsistent");
}

static void top_down_has_three_sources(void **state)
{
    static const char *const rows[] = {
        "990 slots\n400 topdown-retiring\n100 topdown-bad-spec\n200 topdown-fe-bound\n300 "
        "topdown-be-bound\n",
        "250 cycles\n400 uops_retired.retire_slots\n460 uops_issued.any\n10 "
        "int_misc.recovery_cycles\n"
        "200 idq_uops_not_delivered.core\n",
        "5 cycles:u\n TopdownL1 # 30.0 % tma_backend_bound\n # 10.0 % tma_bad_speculation\n"
        " # 20.0 % tma_frontend_bound\n # 40.0 % tma_retiring (50.00%)\n"};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Run *run = counted(*state, rows[i]);
        assert_near(metric_value(run, METRIC_RETIRING_FRACTION), 0.4);
        assert_near(metric_value(run, METRIC_BAD_SPECULATION_FRACTION), 0.1);
        assert_near(metric_value(run, METRIC_FRONT_END_FRACTION), 0.2);
        assert_near(metric_value(run, METRIC_BACK_END_FRACTION), 0.3);
    }
}

static void weighs_vector_operations(void **state)
{
    Run *run = counted(*state, "1000000000 fp_arith_inst_retired.scalar_double\n"
                               "1000000000 fp_arith_inst_retired.128b_packed_double\n"
                               "2000000000 fp_arith_inst_retired.256b_packed_double\n");
    assert_near(metric_value(run, METRIC_GFLOPS_PER_SECOND), 5.5);
}

static void kinds_of_core_stay_apart(void **state)
{
    Run *run = counted(
        *state, "9000 cpu_atom/cycles/ (1.00%)\n4000 cpu_core/cycles/ (99.00%)\n"
                "9000 cpu_atom/instructions/ (1.00%)\n8000 cpu_core/instructions/ (99.00%)\n");
    assert_near(metric_value(run, METRIC_IPC), 2);
    assert_near(metric_value(run, METRIC_COUNTER_RUNNING_PERCENT), 99);
}

static void privilege_levels_stay_apart(void **state)
{
    Run *run = counted(*state, "4000 cycles\n2000 instructions:u\n0 context-switches:u\n");
    assert_near(metric_value(run, METRIC_IPC), MISSING);
    assert_near(metric_value(run, METRIC_SWITCHES_PER_SECOND), MISSING);
}

static void idle_cpus_are_no_cpu_time(void **state)
{
    Run *run = ingest_text(*state, "s.txt",
                           "Performance counter stats for 'system wide':\n64000.00 msec cpu-clock\n"
                           "100 cycles\n150 instructions\n1.000000000 seconds time elapsed\n");
    assert_near(metric_value(run, METRIC_IPC), 1.5);
    assert_near(metric_value(run, METRIC_CPU_SECONDS), MISSING);
    assert_near(metric_value(run, METRIC_GHZ), MISSING);
}

TESTS(TEST(every_formula_is_sound), TEST(names_lose_their_pmu_and_modifiers),
      TEST(derives_rates_and_the_cache_tree), TEST(a_part_is_a_lower_bound),
      TEST(a_negative_remainder_is_flagged), TEST(top_down_has_three_sources),
      TEST(weighs_vector_operations), TEST(kinds_of_core_stay_apart),
      TEST(privilege_levels_stay_apart), TEST(idle_cpus_are_no_cpu_time))
