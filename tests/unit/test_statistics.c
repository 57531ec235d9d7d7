/* The constants come from SciPy 1.10: stats.t, stats.ttest_ind and stats.median_abs_deviation. */
#include "tests/unit/support.h"

#include "analysis/history/gate.h"

#define LIST_OF(...) \
    ((Numbers){(double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double)})

static TimeTest compare(Numbers base, Numbers other)
{
    return test_times(moments_of_logs(base), moments_of_logs(other), USUAL_TOLERANCE);
}

static void knows_students_distribution(void **state)
{
    (void)state;
    static const struct {
        double t, degrees, tails, limit;
    } cases[] = {
        {2, 1, 0.295167235300866, 12.7062047364321},
        {0.3, 2.5, 0.787342371495197, 3.57465484201188},
        {2.776, 4, 0.0500227783199764, 2.7764451051978},
        {5, 7.3, 0.00138277437931346, 2.34506673615093},
        {1.96, 1000, 0.0502731849557487, 1.96233908082641},
        {-30, 8, 1.65352567517897e-09, 2.30600413503337},
        {0.001, 3, 0.999264894969461, 3.18244630528426},
        {0, 3, 1, 3.18244630528426},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_near(student_tails(cases[i].t, cases[i].degrees), cases[i].tails);
        assert_near(student_limit(cases[i].degrees), cases[i].limit);
    }
}

static void agrees_with_welchs_test(void **state)
{
    (void)state;
    TimeTest test = compare(LIST_OF(10.1, 9.8, 10.4, 10.0, 9.9), LIST_OF(7.9, 7.2, 8.1, 7.5, 7.7));
    assert_int_equal(test.outcome, OUTCOME_FASTER);
    assert_near(test.ratio, 0.764462387347);
    assert_near(test.low, 0.722681786759);
    assert_near(test.high, 0.80865846127);
    assert_near(test.p, 2.67036130636e-05);

    test = compare(LIST_OF(5, 5.2, 4.9), LIST_OF(5.6, 6.9, 5.1));
    assert_int_equal(test.outcome, OUTCOME_INCONCLUSIVE);
    assert_near(test.low, 0.801790644702);
    assert_near(test.high, 1.66813396813);
    assert_near(test.p, 0.242595072524);
}

static void takes_students_p_where_welchs_is_bold(void **state)
{
    (void)state;
    TimeTest test =
        compare(LIST_OF(100, 101, 99), LIST_OF(104, 96, 110, 99, 107, 103, 112, 98, 105, 101));
    assert_near(test.low, 0.996140985964);
    assert_near(test.high, 1.07302487549);
    assert_near(test.p, 0.289106309065);
}

static void heeds_the_tolerance_and_the_count(void **state)
{
    (void)state;
    assert_int_equal(compare(LIST_OF(100, 100.1, 99.9), LIST_OF(102, 102.1, 101.9)).outcome,
                     OUTCOME_SAME);
    assert_int_equal(compare(LIST_OF(5, 5, 5), LIST_OF(5, 5, 5)).outcome, OUTCOME_SAME);
    assert_int_equal(compare(LIST_OF(5, 5, 5), LIST_OF(6, 6, 6)).outcome, OUTCOME_SLOWER);
    TimeTest few = compare(LIST_OF(5, 5), LIST_OF(50, 50, 50));
    assert_int_equal(few.outcome, OUTCOME_UNTESTED);
    assert_near(few.ratio, 10);
    assert_near(few.low, MISSING);
    assert_near(runs_to_show(0.03, 0.05), 45);
    assert_near(runs_to_show(0.5, 0.05), RUNS_TO_TEST);
}

static void steps_up_to_the_last_discovery(void **state)
{
    (void)state;
    /* The limits are 0.0125, 0.025, 0.0375 and 0.05: 0.03 misses its own, but 0.035 carries it. */
    assert_near(benjamini_hochberg((double[]){0.2, 0.035, 0.001, 0.03}, 4), 0.035);
    assert_near(benjamini_hochberg((double[]){0.2, 0.04, 0.3}, 3), -1);
    assert_near(benjamini_hochberg(NULL, 0), -1);
}

static void widens_the_count_test(void **state)
{
    (void)state;
    assert_near(chance_gap(300, 1, 400, 1, 0.1), 3 * sqrt(700 + 2500));
    assert_near(chance_gap(0.3, 0.001, 0.4, 0.001, 0.1), 0.003 * sqrt(700 + 2500));
}

static void gates_on_the_median_and_its_deviation(void **state)
{
    (void)state;
    const double history[] = {10, 10.2, 9.9, 10.1, 14, 9.8, 10.05, 10.3, 9.95};
    Gate gate = gate_test(history, 9, 11, USUAL_TOLERANCE);
    assert_int_equal(gate.outcome, OUTCOME_SLOWER);
    assert_near(gate.median, 10.05);
    assert_near(gate.limit, exp(3.5 * 0.021964846185049076));
    assert_int_equal(gate_test(history, 9, 10.6, USUAL_TOLERANCE).outcome, OUTCOME_INCONCLUSIVE);
    assert_int_equal(gate_test(history, 9, 10.2, USUAL_TOLERANCE).outcome, OUTCOME_SAME);
    assert_int_equal(gate_test(history, 9, 9, USUAL_TOLERANCE).outcome, OUTCOME_FASTER);
    assert_int_equal(gate_test(history, 9, 11, 0.2).outcome, OUTCOME_SAME);
    assert_int_equal(gate_test(history, 7, 99, USUAL_TOLERANCE).outcome, OUTCOME_UNTESTED);
    assert_int_equal(gate_test(NULL, 0, 99, USUAL_TOLERANCE).outcome, OUTCOME_UNTESTED);
}

TESTS(TEST(knows_students_distribution), TEST(agrees_with_welchs_test),
      TEST(takes_students_p_where_welchs_is_bold), TEST(heeds_the_tolerance_and_the_count),
      TEST(steps_up_to_the_last_discovery), TEST(widens_the_count_test),
      TEST(gates_on_the_median_and_its_deviation))
