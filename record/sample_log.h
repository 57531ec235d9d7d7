/*
 * Writes the text of `perf script` into a part's file of samples, within a bound on its size.
 *
 * The file is only ever appended to, so whatever kills the job leaves a sound start. Each time it
 * has grown by a step, samples or switches or both are kept half as often. Its size therefore grows
 * with the logarithm of the job's length, and the steps shrink as it nears the limit.
 */
#ifndef RECORD_SAMPLE_LOG_H
#define RECORD_SAMPLE_LOG_H

#include <stdint.h>

#include "base/list.h"

enum { SAMPLE_LOG_LIMIT = 48000000 };

typedef struct SampleLog SampleLog;

/* Takes over the descriptor. It lives in the pool, and must be ended with sample_log_close(). */
SampleLog *sample_log_new(Pool *pool, int descriptor, size_t size_limit);

/* Takes the next text, which may end anywhere. */
void sample_log_add(SampleLog *log, Span text);

/* How many samples each of those that follow should stand for: a power of two. */
uint64_t sample_log_stride(const SampleLog *log);

/* The samples that it has been given. */
size_t sample_log_count(const SampleLog *log);

/* Makes all that was added so far readable from the file. */
void sample_log_flush(SampleLog *log);

/* 0, or the errno after which nothing more was written. EFBIG stands for the limit. */
int sample_log_failure(const SampleLog *log);

/* Gives the same. */
int sample_log_close(SampleLog *log);

#endif
