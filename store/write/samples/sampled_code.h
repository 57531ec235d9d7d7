/* What the writer of samples can tell about the code that they fell in, for ingest/binary/. */
#ifndef STORE_WRITE_SAMPLES_SAMPLED_CODE_H
#define STORE_WRITE_SAMPLES_SAMPLED_CODE_H

#include "store/write/samples/samples.h"
#include "store/write/samples/sites.h"

/* All but the first may be NULL. */
typedef struct {
    const char *module, *symbol, *path, *build_id;
} SampledCode;

/* The sites of the samples that had places. */
Sites *samples_sites(Samples *samples);

/* Of the function of a site. */
SampledCode samples_code(const Samples *samples, uint32_t function);

/* What turns a weight into a share or into seconds. */
typedef struct {
    double whole;          /* the weight that shares are parts of */
    double longest_thread; /* its weight */
    double seconds_per_weight;
    bool has_stacks, has_lines;
} SampleScale;

/* Before samples_finish(), only the whole is known. */
SampleScale samples_scale(const Samples *samples);

double samples_thread_weight(const Samples *samples, uint32_t thread);

#endif
