/* A Reader's `period_of` for the files of perf, which tells the rank files of two jobs apart. */
#ifndef INGEST_PERF_FILE_PERIOD_H
#define INGEST_PERF_FILE_PERIOD_H

#include "ingest/reader.h"

/* From the comments at the top of the output of perf script, perf report and perf stat. */
FilePeriod perf_text_period(Span head, const char *path);

/* From the header of a perf.data, and the time at which it was written. */
FilePeriod perf_data_period(Span head, const char *path);

#endif
