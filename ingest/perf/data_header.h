/* The sections in which a perf.data describes itself. A recording that was piped has none. */
#ifndef INGEST_PERF_DATA_HEADER_H
#define INGEST_PERF_DATA_HEADER_H

#include "store/write/samples/samples.h"

typedef enum { FEATURE_BUILD_IDS = 2, FEATURE_HOSTNAME = 3, FEATURE_SAMPLE_TIME = 21 } Feature;

/* The bytes of that section; empty if the file lacks it. */
Span perf_data_feature(Pool *pool, int descriptor, Feature feature);

/* Tells the samples the build id of each executable and library in that section. */
void identify_modules(Span build_ids, Samples *samples);

#endif
