/* Reads only the part of a recording that --time and --focus ask for, and says that it is one. */
#ifndef INGEST_PERF_RECORDING_PART_H
#define INGEST_PERF_RECORDING_PART_H

#include "ingest/perf/recording.h"

typedef struct FocusPattern FocusPattern;

/* Sets the filter of the recording's samples. End the result, which may be NULL, with part_end().
 */
FocusPattern *part_begin(Recording *recording);
void part_end(FocusPattern *pattern);

/*
 * Once all files are read, this makes the main event's totals those of the part, and writes what
 * the part is. It fails if the recording cannot be cut so, or has no samples there. `idle_files`
 * counts the files that have samples, but none in the part.
 */
bool part_finish(Recording *recording, size_t idle_files);

#endif
