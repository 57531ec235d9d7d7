#include "ingest/perf/sample_checks.h"

/* Upper bounds on the cycles, and on any other events, that a processor counts in a second. */
#define MOST_CYCLES 1e10
#define MOST_EVENTS 1e11

/* Counting began before the first sample, by at most this much. */
#define SLACK_SECONDS 1.0

/* A sample or row is an outlier if it has over half the weight, but at most 1 % of the samples. */
#define OUTLIER_SAMPLES 0.01
#define OUTLIER_WEIGHT 0.5

#define LEAST_FILL 0.9 /* of the interval that the frequency implies */

double checks_interval(SampleChecks *checks, uint32_t thread, double time)
{
    while (checks->last_times.count <= thread)
        PUSH(checks->pool, checks->last_times, 0);
    double interval = time - checks->last_times.items[thread];
    checks->last_times.items[thread] = time;
    return interval;
}

bool period_is_possible(const SampledEvent *event, double period, double interval)
{
    double rate = event->is_time ? MOST_CYCLES : MOST_EVENTS;
    return !(period > rate * (fabs(interval) + SLACK_SECONDS)) || period <= event->period;
}

void checks_note(SampleChecks *checks, const SampledEvent *event, const Sample *sample,
                 double interval)
{
    if (checks->event != event->name)
        *checks = (SampleChecks){
            .pool = checks->pool, .last_times = checks->last_times, .event = event->name};
    if (sample->weight > checks->heaviest_weight) {
        checks->heaviest_weight = sample->weight;
        checks->heaviest_count = sample->count;
    }
    double fill = interval * event->hertz;
    if (fill > 0) {
        checks->intervals++;
        checks->full_intervals += fill < 1 ? fill : 1;
    }
}

double checks_outlier_share(const SampleChecks *checks, const SampledEvent *event)
{
    double share = ratio(checks->heaviest_weight, event->weight);
    bool are_few = checks->heaviest_count <= OUTLIER_SAMPLES * event->samples;
    return are_few && share > OUTLIER_WEIGHT ? share : MISSING;
}

bool checks_allow_estimate(const SampleChecks *checks)
{
    return checks->full_intervals >= LEAST_FILL * checks->intervals;
}
