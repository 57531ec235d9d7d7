/*
 * The lines of `perf script` that are not samples: context switches, memory mappings, and notices
 * of lost samples.
 */
#ifndef INGEST_PERF_SIDE_RECORDS_H
#define INGEST_PERF_SIDE_RECORDS_H

#include "ingest/perf/recording.h"
#include "ingest/perf/script_line.h"

/*
 * If the line contains "PERF_RECORD_", reads what is useful from it and returns true. `start` is
 * the parsed start of the line if it begins like a sample, and otherwise NULL.
 */
bool read_side_record(Recording *recording, Span text, const SampleLine *start);

#endif
