/*
 * How often the verdicts are wrong, by seeded simulation. With TRIALS set in the environment, this
 * runs that many for each case and prints the rates that docs/accuracy.md quotes.
 */
#include "tests/unit/support.h"

#include "analysis/history/gate.h"

#define OUTLIER_CHANCE 0.05 /* of a run that takes 20 to 100 % longer */

enum { USUAL_TRIALS = 4000, MOST_RUNS = 64 };

typedef struct {
    unsigned short seed[3];
    double noise; /* the standard deviation of log times */
    bool has_outliers;
} Machine;

static const double noises[] = {0.02, 0.05, 0.1, 0.2};

static Machine machine_with(double noise, bool has_outliers)
{
    return (Machine){{1, 2, 3}, noise, has_outliers};
}

static double trials(void)
{
    const char *wanted = getenv("TRIALS");
    return wanted ? parse_number(span_of(wanted)) : USUAL_TRIALS;
}

/* A rate of 5 %, and the three standard errors by which so many trials may miss it. */
static double allowed_rate(void)
{
    return SIGNIFICANCE + 3 * sqrt(SIGNIFICANCE * (1 - SIGNIFICANCE) / trials());
}

static double shown(const char *what, Machine machine, size_t a, size_t b, double count)
{
    if (getenv("TRIALS"))
        print_message("%-16s noise %2.0f %%%s, %2zu and %2zu: %6.2f %%\n", what,
                      100 * machine.noise, machine.has_outliers ? " and outliers" : "", a, b,
                      100 * count / trials());
    return count / trials();
}

static double run_once(Machine *machine, double seconds)
{
    double radius = sqrt(-2 * log(1 - erand48(machine->seed)));
    seconds *= exp(machine->noise * radius * cos(2 * M_PI * erand48(machine->seed)));
    if (machine->has_outliers && erand48(machine->seed) < OUTLIER_CHANCE)
        seconds *= 1.2 + 0.8 * erand48(machine->seed);
    return seconds;
}

static Moments run_side(Machine *machine, size_t runs, double seconds)
{
    Moments logs = {0};
    for (size_t i = 0; i < runs; i++)
        moments_add(&logs, log(run_once(machine, seconds)));
    return logs;
}

/* With no slowdown, "faster" counts too. */
static double alarm_rate(Machine machine, size_t base_runs, size_t runs, double slowdown)
{
    double alarms = 0;
    for (int trial = 0, count = (int)trials(); trial < count; trial++) {
        Moments base = run_side(&machine, base_runs, 1);
        Outcome outcome =
            test_times(base, run_side(&machine, runs, 1 + slowdown), USUAL_TOLERANCE).outcome;
        alarms += outcome == OUTCOME_SLOWER || (slowdown == 0 && outcome == OUTCOME_FASTER);
    }
    return shown(slowdown == 0 ? "false alarm" : "10 % caught", machine, base_runs, runs, alarms);
}

static void equal_sides_are_seldom_told_apart(void **state)
{
    (void)state;
    static const size_t runs[][2] = {{3, 3}, {5, 5}, {10, 10}, {3, 10}};
    for (size_t i = 0; i < COUNT_OF(noises); i++)
        for (size_t j = 0; j < COUNT_OF(runs); j++)
            for (int outliers = 0; outliers < 2; outliers++)
                assert_true(alarm_rate(machine_with(noises[i], outliers), runs[j][0], runs[j][1],
                                       0) <= allowed_rate());
}

static void a_slowdown_is_caught(void **state)
{
    (void)state;
    assert_true(alarm_rate(machine_with(0.02, false), 5, 5, 0.1) >= 0.99);
    assert_true(alarm_rate(machine_with(0.02, true), 5, 5, 0.1) >= 0.55);
    assert_true(alarm_rate(machine_with(0.05, false), 10, 10, 0.1) >= 0.95);
}

/* The gate sees the median of the night's `runs`. */
static double gate_rate(Machine machine, size_t nights, size_t runs, double slowdown)
{
    double alarms = 0, history[MOST_RUNS], latest[MOST_RUNS];
    for (int trial = 0, count = (int)trials(); trial < count; trial++) {
        for (size_t i = 0; i < nights; i++)
            history[i] = run_once(&machine, 1);
        for (size_t i = 0; i < runs; i++)
            latest[i] = run_once(&machine, 1 + slowdown);
        Gate gate = gate_test(history, nights, sort_for_median(latest, runs), USUAL_TOLERANCE);
        alarms += gate.outcome == OUTCOME_SLOWER;
    }
    return shown(slowdown == 0 ? "gate, false" : "gate, 10 % caught", machine, nights, runs,
                 alarms);
}

static void the_gate_tells_a_step_from_noise(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(noises); i++) {
        assert_true(gate_rate(machine_with(noises[i], false), GATE_LEAST, 1, 0) <= SIGNIFICANCE);
        assert_true(gate_rate(machine_with(noises[i], false), GATE_WINDOW, 1, 0) <= 0.015);
        /* One run cannot show whether it was an outlier or a regression. */
        assert_true(gate_rate(machine_with(noises[i], true), GATE_WINDOW, 1, 0) <=
                    OUTLIER_CHANCE + 0.02);
        assert_true(gate_rate(machine_with(noises[i], true), GATE_LEAST, 1, 0) <=
                    OUTLIER_CHANCE + 0.03);
        assert_true(gate_rate(machine_with(noises[i], true), GATE_WINDOW, 3, 0) <= 0.015);
    }
    assert_true(gate_rate(machine_with(0.01, false), GATE_WINDOW, 1, 0.1) >= 0.99);
    assert_true(gate_rate(machine_with(0.02, false), GATE_WINDOW, 1, 0.1) >= 0.75);
}

/* The verdict of night 60, when each night adds `creep`. The first `pinned` are the baseline. */
static double drift_rate(Machine machine, size_t pinned, double creep)
{
    enum { NIGHTS = 60 };
    double alarms = 0, times[MOST_RUNS];
    for (int trial = 0, count = (int)trials(); trial < count; trial++) {
        for (size_t i = 0; i <= NIGHTS; i++)
            times[i] = run_once(&machine, 1 + creep * (double)i);
        Gate gate = pinned ? gate_drift((Numbers){times, pinned}, (Numbers){times, NIGHTS},
                                        times[NIGHTS], USUAL_TOLERANCE)
                           : gate_test(times, NIGHTS, times[NIGHTS], USUAL_TOLERANCE);
        alarms += gate.outcome == OUTCOME_SLOWER;
    }
    return shown(creep == 0 ? "drift, false" : "drift caught", machine, pinned, NIGHTS, alarms);
}

static void only_a_baseline_catches_drift(void **state)
{
    (void)state;
    assert_true(drift_rate(machine_with(0.02, false), 0, 0.0025) <= 0.1);
    assert_true(drift_rate(machine_with(0.02, false), 5, 0.0025) >= 0.95);
    assert_true(drift_rate(machine_with(0.02, true), 5, 0.0025) >= 0.95);
    assert_true(drift_rate(machine_with(0.02, true), 5, 0) <= 0.015);
    assert_true(drift_rate(machine_with(0.2, true), 5, 0) <= 0.015);
}

TESTS(TEST(equal_sides_are_seldom_told_apart), TEST(a_slowdown_is_caught),
      TEST(the_gate_tells_a_step_from_noise), TEST(only_a_baseline_catches_drift))
