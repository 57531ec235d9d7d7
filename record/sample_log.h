/*
 * Writes the output of `perf script` into a part's sample file, and bounds the size of that file.
 *
 * The file is only ever appended to, so what was written stays readable however the job is killed.
 * Each time the file has grown by a certain step, samples, context switches or both are kept half
 * as often. Its size therefore grows with the logarithm of the job's length. The steps shrink as it
 * nears the limit.
 */
#ifndef RECORD_SAMPLE_LOG_H
#define RECORD_SAMPLE_LOG_H

#include <stdint.h>

#include "base/list.h"

enum { SAMPLE_LOG_LIMIT = 48000000 };

typedef struct SampleLog SampleLog;

/*
 * Creates a log that takes over the descriptor. The pool owns the log, but it must be closed with
 * sample_log_close().
 */
SampleLog *sample_log_new(Pool *pool, int descriptor, size_t size_limit);

/* Adds the next text, which may end in the middle of a line. */
void sample_log_add(SampleLog *log, Span text);

/*
 * Returns the stride that the relay must apply from now on to bound the file. It is a power of two.
 */
uint64_t sample_log_stride(const SampleLog *log);

/* Returns the number of samples that have been added. */
size_t sample_log_count(const SampleLog *log);

/* Makes all that was added so far readable from the file. */
void sample_log_flush(SampleLog *log);

/* Returns the errno that stopped the writing, or 0. EFBIG means that the size limit was reached. */
int sample_log_failure(const SampleLog *log);

/* Closes the file, and returns what sample_log_failure() would. */
int sample_log_close(SampleLog *log);

#endif
