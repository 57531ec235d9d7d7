/*
 * Samples a job, and decodes the samples while it runs and its binaries are at hand:
 *
 *     perf record -> relay.h -> perf script -> sample_log.h -> the part's file of samples
 *
 * No raw recording is ever on the disk, and little is left to do when the job ends. The sampler
 * never waits for perf while the job runs, and if anything fails it only stops sampling.
 */
#ifndef RECORD_SAMPLER_H
#define RECORD_SAMPLER_H

#include <poll.h>
#include <sys/types.h>

#include "record/job_files.h"

enum { SAMPLER_DESCRIPTORS = 3 };

typedef struct {
    double hertz;
    bool has_fixed_rate; /* It is not lowered to save CPU time, but only to bound the file. */
    bool finds_source_lines;
} SamplingPlan;

typedef struct Sampler Sampler;

/*
 * Starts to sample a job that is being held. It lives in the pool, and keeps the facts about
 * sampling up to date. After a failure they say why, and the result is NULL.
 */
Sampler *sampler_start(Pool *pool, const JobFiles *files, pid_t job, SamplingPlan plan,
                       Facts *facts);

/* Sets what to wait for. After poll(), sampler_advance() does what has become possible. */
void sampler_descriptors(const Sampler *sampler, struct pollfd waits[SAMPLER_DESCRIPTORS]);
void sampler_advance(Sampler *sampler, const struct pollfd waits[SAMPLER_DESCRIPTORS]);

/* Makes what has been decoded so far safe from a SIGKILL. */
void sampler_checkpoint(Sampler *sampler);

/* Stops perf, decodes the rest and closes the file. */
void sampler_finish(Sampler *sampler);

#endif
