/*
 * Implements Reader.period_of for perf's files, so that the rank files of two jobs can be told
 * apart.
 */
#ifndef INGEST_PERF_FILE_PERIOD_H
#define INGEST_PERF_FILE_PERIOD_H

#include "ingest/reader.h"

/* Uses the comments at the top of the output of perf script, perf report and perf stat. */
FilePeriod perf_text_period(Span head, const char *path);

/* Uses the header of a perf.data, and the file's modification time. */
FilePeriod perf_data_period(Span head, const char *path);

#endif
