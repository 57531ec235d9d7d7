/*
 * Thins the scheduler's switch records, of which a thread can make 100,000 a second.
 *
 * At first every switch is kept. Once thinned, a thread's state is noted only at evenly spaced
 * instants, which keeps its times running, ready and asleep unbiased. The instants are multiples of
 * a power of two on the host's clock, so all ranks of a node use the same ones, and it can still be
 * told who shared a core. Each line that results counts the switches that it stands for.
 */
#ifndef RECORD_SWITCH_LOG_H
#define RECORD_SWITCH_LOG_H

#include "base/text.h"
#include "ingest/perf/script_line.h"

typedef struct SwitchLog SwitchLog;

/* Creates a log, which the pool owns. The functions below append the lines to be kept to `out`. */
SwitchLog *switch_log_new(Pool *pool);

void switch_log_add(SwitchLog *log, const SampleLine *line, SwitchKind kind, Text *out);

/* Call this before a sample is written, so that a thread's lines stay in the order of time. */
void switch_log_catch_up(SwitchLog *log, const SampleLine *line, Text *out);

/* Notes that the line's thread has exited. */
void switch_log_end_thread(SwitchLog *log, const SampleLine *line, Text *out);

/* From now on, keeps at most about half as many lines a second as so far. */
void switch_log_thin(SwitchLog *log);

/* Returns the number of lines that have been kept. */
size_t switch_log_count(const SwitchLog *log);

#endif
