/*
 * Statistical tests of whether a difference is more than noise. They know nothing about profiles.
 * All intervals are two-sided 95 % confidence intervals. docs/accuracy.md gives the measured error
 * rates.
 */
#ifndef ANALYSIS_STATISTICS_H
#define ANALYSIS_STATISTICS_H

#include "base/list.h"
#include "base/number.h"

#define SIGNIFICANCE 0.05
#define USUAL_TOLERANCE 0.03

/* If a side has fewer runs than this, a difference is reported but not tested. */
enum { RUNS_TO_TEST = 3 };

typedef LIST(double) Numbers;

/* The running mean and variance of some values. A zeroed Moments is empty. */
typedef struct {
    double count, mean;
    double squares; /* the sum of the squared deviations from the mean */
} Moments;

void moments_add(Moments *moments, double value);
Moments moments_of_logs(Numbers values);

/* Returns the sample variance, or MISSING for fewer than two values. */
double moments_variance(Moments moments);

/* Sorts the values in place and returns their median, or MISSING if there are none. */
double sort_for_median(double *values, size_t count);

/*
 * student_tails() returns the two-sided p-value of `t` in Student's distribution. student_limit()
 * returns the t whose p-value is 5 %.
 */
double student_tails(double t, double degrees);
double student_limit(double degrees);

typedef struct {
    double change, low, high; /* b minus a, and the confidence interval of that */
    double p;
} Difference;

/*
 * Welch's interval for a difference of means. Welch's test gives too many false alarms when three
 * runs are compared with ten, so `p` is the larger of the p-values of Welch's and Student's tests.
 * For equal counts, that is always Welch's.
 */
Difference welch(Moments a, Moments b);

/*
 * Sorts the p-values, and returns the largest one that is significant at a false discovery rate of
 * 5 %. Returns -1 if none is.
 */
double benjamini_hochberg(double *p, size_t count);

/*
 * Returns how far apart two single measurements may lie by chance. That is three standard
 * deviations of the sampling error and the run-to-run `variation` together. A quantum is the amount
 * that one sample stands for, and is 0 for a timer.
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

    /*
     * The ratio of the geometric means, with its interval and p-value. An untested result has only
     * the ratio.
     */
    double ratio, low, high, p;

    /*
     * The variation between the runs of a side, as a fraction. It is MISSING if each side has one
     * run.
     */
    double variation;
} TimeTest;

/* Tests run times, given as the moments of their logarithms. `tolerance` is a fraction. */
TimeTest test_times(Moments base, Moments other, double tolerance);

/* Whether the test proved a change, or had too few runs but saw one beyond the tolerance. */
bool time_test_stands_out(const TimeTest *test, double tolerance);

/*
 * Returns how many runs each side needs to detect such a change with a power of 80 %. Both
 * arguments are fractions.
 */
double runs_to_show(double change, double variation);

#endif
