/*
 * Checks the samples of a recording against each other, before anything is judged by them.
 * Start one as (SampleChecks){.pool = pool}.
 */
#ifndef INGEST_PERF_SAMPLE_CHECKS_H
#define INGEST_PERF_SAMPLE_CHECKS_H

#include "ingest/perf/sampled_events.h"

typedef struct {
    Pool *pool;
    LIST(double) last_times; /* of each thread's latest sample, by the thread's number */

    /* These are about the main event. */
    const char *event;
    double heaviest_weight, heaviest_count; /* of one sample, or of one row of a report */
    double intervals, full_intervals;       /* between samples; see checks_allow_estimate() */
} SampleChecks;

/* The seconds since the thread's previous sample, or since time 0 if this is its first. */
double checks_interval(SampleChecks *checks, uint32_t thread, double time);

/* Whether a processor could count so many events in that interval. It can if that is MISSING. */
bool period_is_possible(const SampledEvent *event, double period, double interval);

/* Notes a sample that was kept. `interval` is MISSING if it says nothing about one thread. */
void checks_note(SampleChecks *checks, const SampledEvent *event, const Sample *sample,
                 double interval);

/* The share of the event's weight in a few samples that outweigh all others; else MISSING. */
double checks_outlier_share(const SampleChecks *checks, const SampledEvent *event);

/*
 * Whether the number of samples over their frequency may stand for CPU time. The kernel keeps that
 * frequency in elapsed time, so when a thread sleeps often, it samples it faster while it runs.
 * The estimate is refused where the time stamps show such bursts.
 */
bool checks_allow_estimate(const SampleChecks *checks);

#endif
