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
    bool has_fixed_rate; /* The rate is lowered only to bound the file, not to save CPU time. */
    bool finds_source_lines;
} SamplingPlan;

typedef struct Sampler Sampler;

/*
 * Starts sampling a job that has not yet been allowed to run. The pool owns the sampler, which
 * keeps the facts about sampling up to date. On failure it returns NULL, and the facts say why.
 */
Sampler *sampler_start(Pool *pool, const JobFiles *files, pid_t job, SamplingPlan plan,
                       Facts *facts);

/*
 * Fills in the descriptors to wait for. After poll(), call sampler_advance() to serve those that
 * are ready.
 */
void sampler_descriptors(const Sampler *sampler, struct pollfd waits[SAMPLER_DESCRIPTORS]);
void sampler_advance(Sampler *sampler, const struct pollfd waits[SAMPLER_DESCRIPTORS]);

/* Writes out what has been decoded so far, so that a SIGKILL cannot lose it. */
void sampler_checkpoint(Sampler *sampler);

/* Stops perf, decodes the rest and closes the file. */
void sampler_finish(Sampler *sampler);

#endif
