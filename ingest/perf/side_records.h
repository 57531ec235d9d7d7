/*
 * The lines of `perf script` that are not samples: context switches, memory mappings, and notices
 * of lost samples.
 */
#ifndef INGEST_PERF_SIDE_RECORDS_H
#define INGEST_PERF_SIDE_RECORDS_H

#include "ingest/perf/recording.h"
#include "ingest/perf/script_line.h"

/*
 * Takes what is of use from a line that holds "PERF_RECORD_", and says whether it does. `start` is
 * the line as a sample's, if it begins like one; else NULL.
 */
bool read_side_record(Recording *recording, Span text, const SampleLine *start);

#endif
