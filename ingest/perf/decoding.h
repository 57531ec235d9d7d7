/*
 * Runs `perf script` on one perf.data file. Several decodings can run at once, and their output can
 * be read one after another.
 */
#ifndef INGEST_PERF_DECODING_H
#define INGEST_PERF_DECODING_H

#include "base/child.h"
#include "base/read_ahead.h"
#include "ingest/reader.h"

typedef struct {
    Tool perf;
    int start_error; /* the errno with which perf could not be run, or 0 */
    int text;        /* perf's output; -1 once it is taken or closed */
    ReadAhead *ahead;
    Span build_ids;     /* the build-id section of the file */
    const char *mirror; /* a temporary folder; may be NULL */
} Decoding;

bool is_perf_data(Span head);

/* Tells whether perf can read the file directly, which it cannot if it is gzipped or a pipe. */
bool is_plain_perf_data(const char *path);

/*
 * Starts perf, and reads the file's bytes to compute the run's id. With `is_early`, perf's output
 * is buffered, because other files will be read first. Call decoding_end() even after a failure.
 */
bool decoding_start(Decoding *decoding, Reading *reading, Input *file, bool is_early);

/*
 * Waits for perf, after killing it if the caller has not taken `text`. A second call does nothing.
 */
ToolEnd decoding_end(Decoding *decoding, Pool *pool);

#endif
