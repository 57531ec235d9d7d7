/*
 * Restricts a recording to the part that --time and --focus ask for, and records that it is a part.
 */
#ifndef INGEST_PERF_RECORDING_PART_H
#define INGEST_PERF_RECORDING_PART_H

#include "ingest/perf/recording.h"

typedef struct FocusPattern FocusPattern;

/* Sets the filter of the recording's samples. Pass the result, which may be NULL, to part_end(). */
FocusPattern *part_begin(Recording *recording);
void part_end(FocusPattern *pattern);

/*
 * Call this once all files are read. It replaces the main event's totals with those of the part,
 * and stores a description of the part. It fails if the recording cannot be cut that way, or has no
 * samples in the part. `idle_files` is the number of files that have samples, but none in the part.
 */
bool part_finish(Recording *recording, size_t idle_files);

#endif
