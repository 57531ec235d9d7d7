/*
 * Thins the scheduler's switch records, of which a thread can make 100,000 a second.
 *
 * At first every switch is kept. After switch_log_thin(), a thread's state is noted only at evenly
 * spaced instants. That still gives unbiased estimates of the time that it runs, waits for a core
 * and sleeps. The instants are multiples of a power of two on the host's clock, so all ranks of a
 * node use the same ones, and a report can still tell which threads shared a core. Each line then
 * also has the numbers of sleeps and preemptions since the thread's previous line.
 */
#ifndef RECORD_SWITCH_LOG_H
#define RECORD_SWITCH_LOG_H

#include "base/text.h"
#include "ingest/perf/script_line.h"

typedef struct SwitchLog SwitchLog;

/* Creates a log, which the pool owns. The functions below append the lines to be kept to `out`. */
SwitchLog *switch_log_new(Pool *pool);

void switch_log_add(SwitchLog *log, const SampleLine *line, SwitchKind kind, Text *out);

/*
 * Writes the state of the line's thread, if it has changed and an instant has passed since. Call
 * this before a sample is written, so that a thread's lines stay in time order.
 */
void switch_log_catch_up(SwitchLog *log, const SampleLine *line, Text *out);

/* Notes that the line's thread has exited. */
void switch_log_end_thread(SwitchLog *log, const SampleLine *line, Text *out);

/* From now on, keeps at most about half as many lines a second as so far. */
void switch_log_thin(SwitchLog *log);

/* Returns the number of lines that have been kept. */
size_t switch_log_count(const SwitchLog *log);

#endif
