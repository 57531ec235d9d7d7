/* The readers of perf's samples. docs/perf.md describes the formats. */
#ifndef INGEST_PERF_SAMPLE_READERS_H
#define INGEST_PERF_SAMPLE_READERS_H

#include "ingest/perf/recording.h"

extern const Reader perf_data_reader, perf_report_reader, perf_script_reader, folded_reader;

/* Reads the output of `perf script` to its end. */
void read_script(Recording *recording, Stream *stream);

#endif
