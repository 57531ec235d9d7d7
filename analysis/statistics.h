/*
 * Is a difference more than noise? The tests here know nothing of profiles; docs/compare.md gives
 * their measured error rates. All intervals are two-sided, at 95 %.
 */
#ifndef ANALYSIS_STATISTICS_H
#define ANALYSIS_STATISTICS_H

#include "base/list.h"
#include "base/number.h"

#define SIGNIFICANCE 0.05
#define USUAL_TOLERANCE 0.03

/* With fewer runs on a side, a difference is observed but not tested. */
enum { RUNS_TO_TEST = 3 };

typedef LIST(double) Numbers;

/* The running mean and variance of some values. A zeroed one is empty. */
typedef struct {
    double count, mean;
    double squares; /* of the deviations from the mean, summed */
} Moments;

void moments_add(Moments *moments, double value);
Moments moments_of_logs(Numbers values);

/* MISSING for fewer than two values. */
double moments_variance(Moments moments);

/* Sorts the values. MISSING if there are none. */
double sort_for_median(double *values, size_t count);

/* The chance that Student's t lies further from 0 than `t`, and the t where that chance is 5 %. */
double student_tails(double t, double degrees);
double student_limit(double degrees);

typedef struct {
    double change, low, high; /* b less a, and its interval */
    double p;
} Difference;

/*
 * Welch's interval for a difference of means. Welch's test gives too many false alarms when three
 * runs are compared with ten, so `p` is the larger of the p-values of Welch's and Student's tests.
 * For equal counts, that is always Welch's.
 */
Difference welch(Moments a, Moments b);

/* Sorts the p-values, and gives the largest that passes at a 5 % false discovery rate, or -1. */
double benjamini_hochberg(double *p, size_t count);

/*
 * How far two single measurements may lie apart by chance: three standard deviations of sampling
 * error and of a variation between runs. A quantum is what one sample stands for; 0 for a timer.
 */
double chance_gap(double a, double a_quantum, double b, double b_quantum, double variation);

typedef enum {
    OUTCOME_BASE,
    OUTCOME_FASTER,
    OUTCOME_SLOWER,
    OUTCOME_SAME,
    OUTCOME_INCONCLUSIVE,
    OUTCOME_UNTESTED,
} Outcome;

const char *outcome_name(Outcome outcome);

typedef struct {
    Outcome outcome;
    double ratio, low, high, p; /* of the geometric means; all but the ratio only if tested */
    double variation; /* between the runs of a side, as a fraction; MISSING for one each */
} TimeTest;

/* Tests run times, given as the moments of their logarithms. `tolerance` is a fraction. */
TimeTest test_times(Moments base, Moments other, double tolerance);

/* Whether the test proved a change, or had too few runs but saw one beyond the tolerance. */
bool time_test_stands_out(const TimeTest *test, double tolerance);

/* The runs per side that detect such a change four times in five. Both arguments are fractions. */
double runs_to_show(double change, double variation);

#endif
