#include "analysis/history/gate.h"

/* The median absolute deviation of a normal distribution, times this, is its standard deviation. */
#define MAD_TO_SIGMA 1.4826
#define SIGMAS 3.5
#define PLAUSIBLE_SPEEDUP 20

/* The standard error of a median is this many times that of a mean. */
#define MEDIAN_TO_MEAN 1.25

typedef struct {
    double logs[GATE_WINDOW];
    size_t count;
} Window;

static Window last_of(const double *seconds, size_t count, size_t limit)
{
    Window window = {.count = count < limit ? count : limit};
    for (size_t i = 0; i < window.count; i++)
        window.logs[i] = log(seconds[count - window.count + i]);
    return window;
}

static double median_of(Window window)
{
    return sort_for_median(window.logs, window.count);
}

static double sigma_of(Window window)
{
    double median = median_of(window);
    for (size_t i = 0; i < window.count; i++)
        window.logs[i] = fabs(window.logs[i] - median);
    return MAD_TO_SIGMA * median_of(window);
}

/* `error` is the standard deviation of the log ratio when nothing has changed. */
static Gate decide(Gate gate, double error, double tolerance)
{
    gate.limit = fmax(1 + tolerance, exp(SIGMAS * error));
    if (gate.ratio > gate.limit)
        gate.outcome = OUTCOME_SLOWER;
    else if (gate.ratio < 1 / gate.limit)
        gate.outcome = OUTCOME_FASTER;
    else if (fmax(gate.ratio, 1 / gate.ratio) > 1 + tolerance)
        gate.outcome = OUTCOME_INCONCLUSIVE;
    else
        gate.outcome = OUTCOME_SAME;
    return gate;
}

static Gate untested(Window reference, double variation, double seconds)
{
    double median = exp(median_of(reference));
    return (Gate){.outcome = OUTCOME_UNTESTED,
                  .count = reference.count,
                  .median = median,
                  .variation = variation,
                  .ratio = seconds / median,
                  .limit = MISSING};
}

Gate gate_test(const double *history, size_t count, double seconds, double tolerance)
{
    Window window = last_of(history, count, GATE_WINDOW);
    Gate gate = untested(window, sigma_of(window), seconds);
    return count < GATE_LEAST ? gate : decide(gate, gate.variation, tolerance);
}

bool ratio_is_implausible(double ratio)
{
    return ratio < 1.0 / PLAUSIBLE_SPEEDUP;
}

bool gate_is_implausible(const Gate *gate)
{
    return gate->outcome != OUTCOME_UNTESTED && ratio_is_implausible(gate->ratio);
}

Gate gate_drift(Numbers baseline, Numbers history, double seconds, double tolerance)
{
    Window fixed = last_of(baseline.items, baseline.count, GATE_WINDOW);
    Window recent = last_of(history.items, history.count, DRIFT_WINDOW - 1);
    recent.logs[recent.count++] = log(seconds);
    double variation = sigma_of(last_of(history.items, history.count, GATE_WINDOW));
    Gate gate = untested(fixed, variation, exp(median_of(recent)));
    if (history.count < GATE_LEAST || !fixed.count)
        return gate;
    double scatter = MEDIAN_TO_MEAN * sqrt(1 / (double)fixed.count + 1 / (double)recent.count);
    return decide(gate, variation * scatter, tolerance);
}

bool gate_threads_alternate(Numbers history, double threads)
{
    size_t first = history.count > GATE_LOOKBACK ? history.count - GATE_LOOKBACK : 0, stretches = 0;
    for (size_t i = first; i < history.count; i++)
        stretches += history.items[i] == threads && (i == first || history.items[i - 1] != threads);
    return stretches >= GATE_LEAST;
}
