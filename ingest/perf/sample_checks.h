/*
 * Checks the samples of a recording for consistency, before any finding relies on them. Initialise
 * a SampleChecks as (SampleChecks){.pool = pool}.
 */
#ifndef INGEST_PERF_SAMPLE_CHECKS_H
#define INGEST_PERF_SAMPLE_CHECKS_H

#include "ingest/perf/sampled_events.h"

typedef struct {
    Pool *pool;
    LIST(double) last_times; /* each thread's latest sample time, by thread number */

    /* These are about the main event. */
    const char *event;
    double heaviest_weight, heaviest_count; /* those of the heaviest sample or row */
    double intervals, full_intervals;       /* between samples; see checks_allow_estimate() */
} SampleChecks;

/* The seconds since the thread's previous sample, or since time 0 if this is its first. */
double checks_interval(SampleChecks *checks, uint32_t thread, double time);

/*
 * Whether a processor could count `period` events in that interval. True if the interval is
 * MISSING.
 */
bool period_is_possible(const SampledEvent *event, double period, double interval);

/*
 * Notes a sample that was kept. `interval` is from checks_interval(), or MISSING if the sample's
 * thread is not known.
 */
void checks_note(SampleChecks *checks, const SampledEvent *event, const Sample *sample,
                 double interval);

/*
 * If one sample, or one row of a few samples, outweighs all the others together, returns its share
 * of the event's weight. Otherwise returns MISSING.
 */
double checks_outlier_share(const SampleChecks *checks, const SampledEvent *event);

/*
 * Whether CPU time may be estimated as the number of samples divided by their frequency. The kernel
 * maintains that frequency in elapsed time, so a thread that sleeps often is sampled faster while
 * it runs. The estimate is refused if the time stamps show such bursts.
 */
bool checks_allow_estimate(const SampleChecks *checks);

#endif
