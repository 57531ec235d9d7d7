/*
 * Tells ingest/binary/ which code was sampled, so that it can look that code up in the executables
 * and work out the time of each source line and loop. The Samples own everything that these
 * functions return.
 */
#ifndef STORE_WRITE_SAMPLES_SAMPLED_CODE_H
#define STORE_WRITE_SAMPLES_SAMPLED_CODE_H

#include "store/write/samples/samples.h"
#include "store/write/samples/sites.h"

/* Identifies a function and the file that holds it. Every field but `module` may be NULL. */
typedef struct {
    const char *module, *symbol, *path, *build_id;
} SampledCode;

/* Returns the sampled instructions of the user's code. Only samples with `places` contribute. */
Sites *samples_sites(Samples *samples);

/* Describes the function that a Site names in its field `function`. */
SampledCode samples_code(const Samples *samples, uint32_t function);

/* Holds what is needed to convert a sample weight into a share or into seconds. */
typedef struct {
    double whole;          /* the weight that counts as 100 % */
    double longest_thread; /* the weight of the heaviest thread */
    double seconds_per_weight;
    bool has_stacks, has_lines;
} SampleScale;

/* Returns the scale. Its `seconds_per_weight` is valid only after samples_finish(). */
SampleScale samples_scale(const Samples *samples);

double samples_thread_weight(const Samples *samples, uint32_t thread);

#endif
