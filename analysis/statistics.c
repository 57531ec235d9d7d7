#include "analysis/statistics.h"

#include "base/order.h"

#include <float.h>

enum { FRACTION_TERMS = 500 };

void moments_add(Moments *moments, double value)
{
    double deviation = value - moments->mean;
    moments->count++;
    moments->mean += deviation / moments->count;
    moments->squares += deviation * (value - moments->mean);
}

Moments moments_of_logs(Numbers values)
{
    Moments moments = {0};
    EACH (value, values)
        moments_add(&moments, log(*value));
    return moments;
}

double moments_variance(Moments moments)
{
    return ratio(moments.squares, moments.count - 1);
}

static double pooled_variance(Moments a, Moments b)
{
    return ratio(a.squares + b.squares, a.count + b.count - 2);
}

double sort_for_median(double *values, size_t count)
{
    if (!count)
        return MISSING;
    sort_rising(values, count);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* The regularised incomplete beta function, by its continued fraction (DLMF 8.17.22). */
static double incomplete_beta(double x, double a, double b)
{
    /* The continued fraction converges fast only below this point. */
    if (x > (a + 1) / (a + b + 2))
        return 1 - incomplete_beta(1 - x, b, a);
    double fraction = 1, upper = 1, lower = 0;
    for (int term = 1; term < FRACTION_TERMS; term++) {
        double m = floor(term / 2.0);
        double d =
            (term % 2 ? -(a + m) * (a + b + m) : m * (b - m)) * x / ((a + term - 1) * (a + term));
        upper = 1 + d / upper;
        lower = 1 / (1 + d * lower);
        fraction *= upper * lower;
        if (fabs(upper * lower - 1) <= DBL_EPSILON)
            break;
    }
    return exp(a * log(x) + b * log1p(-x) + lgamma(a + b) - lgamma(a) - lgamma(b)) / a / fraction;
}

double student_tails(double t, double degrees)
{
    return incomplete_beta(degrees / (degrees + t * t), degrees / 2, 0.5);
}

/* Newton's method starts below the root. The tails are convex there, so it never overshoots. */
double student_limit(double degrees)
{
    double peak = exp(lgamma((degrees + 1) / 2) - lgamma(degrees / 2)) / sqrt(degrees * M_PI);
    double t = 1.9, step = 1;
    while (step > 1e-10) {
        double density = peak * pow(1 + t * t / degrees, -(degrees + 1) / 2);
        step = (student_tails(t, degrees) - SIGNIFICANCE) / (2 * density);
        t += step;
    }
    return t;
}

Difference welch(Moments a, Moments b)
{
    double change = b.mean - a.mean;
    double from_a = moments_variance(a) / a.count, from_b = moments_variance(b) / b.count;
    double variance = from_a + from_b;
    if (variance == 0)
        return (Difference){change, change, change, change == 0};
    double share = from_a / variance;
    double degrees = 1 / (pow(share, 2) / (a.count - 1) + pow(1 - share, 2) / (b.count - 1));
    double margin = student_limit(degrees) * sqrt(variance);
    double pooled_error = sqrt(pooled_variance(a, b) * (1 / a.count + 1 / b.count));
    return (Difference){change, change - margin, change + margin,
                        fmax(student_tails(change / sqrt(variance), degrees),
                             student_tails(change / pooled_error, a.count + b.count - 2))};
}

double benjamini_hochberg(double *p, size_t count)
{
    sort_for_median(p, count);
    for (size_t rank = count; rank > 0; rank--)
        if (p[rank - 1] <= SIGNIFICANCE * (double)rank / (double)count)
            return p[rank - 1];
    return -1;
}

double chance_gap(double a, double a_quantum, double b, double b_quantum, double variation)
{
    return 3 * sqrt(a * a_quantum + b * b_quantum + variation * variation * (a * a + b * b));
}

const char *outcome_name(Outcome outcome)
{
    static const char *const names[] = {"base", "faster",       "slower",
                                        "same", "inconclusive", "untested"};
    return names[outcome];
}

static Outcome outcome_of(const TimeTest *test, double tolerance)
{
    if (test->p < SIGNIFICANCE && fabs(test->ratio - 1) > tolerance)
        return test->ratio > 1 ? OUTCOME_SLOWER : OUTCOME_FASTER;
    bool is_inside = test->low >= 1 - tolerance && test->high <= 1 + tolerance;
    return is_inside ? OUTCOME_SAME : OUTCOME_INCONCLUSIVE;
}

TimeTest test_times(Moments base, Moments other, double tolerance)
{
    TimeTest test = {OUTCOME_UNTESTED, exp(other.mean - base.mean),       MISSING, MISSING,
                     MISSING,          sqrt(pooled_variance(base, other))};
    if (base.count < RUNS_TO_TEST || other.count < RUNS_TO_TEST)
        return test;
    Difference difference = welch(base, other);
    test.low = exp(difference.low);
    test.high = exp(difference.high);
    test.p = difference.p;
    test.outcome = outcome_of(&test, tolerance);
    return test;
}

bool time_test_stands_out(const TimeTest *test, double tolerance)
{
    return test->outcome == OUTCOME_SLOWER || test->outcome == OUTCOME_FASTER ||
           (test->outcome == OUTCOME_UNTESTED && fabs(test->ratio - 1) > tolerance);
}

double runs_to_show(double change, double variation)
{
    double runs = 16 * pow(ratio(variation, fabs(change)), 2); /* Lehr's rule */
    return known(runs) ? fmax(ceil(runs), RUNS_TO_TEST) : MISSING;
}
