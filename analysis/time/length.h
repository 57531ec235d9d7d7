/*
 * A run has one length: its elapsed time or, if no tool measured that, the best available
 * substitute. The Summary's bar, the findings, comparisons and the site all take it from here.
 */
#ifndef ANALYSIS_TIME_LENGTH_H
#define ANALYSIS_TIME_LENGTH_H

#include "analysis/run.h"

/* The kinds of time that can serve as a run's length, the best first. */
typedef enum { TIME_ELAPSED, TIME_LONGEST_THREAD, TIME_CPU_SUM, TIME_GPU_SUM, TIME_NONE } TimeKind;

TimeKind run_time_kind(Run *run);

/* Returns the kind's name for sentences, such as "elapsed time", or NULL for TIME_NONE. */
const char *time_kind_name(TimeKind kind);

/* Returns the run's length, of whatever kind, or MISSING if it has none. */
double run_seconds(Run *run);

/*
 * Returns the run's length if it is a duration, or MISSING if it is only a sum over threads or GPU
 * kernels.
 */
double run_duration(Run *run);

/* Returns the run's length if it is an elapsed time, and otherwise MISSING. */
double run_elapsed(Run *run);

/*
 * Returns the duration to which a source's shares refer. That is the run's duration, unless the
 * source measured a different execution than the most trusted source did. Then it is the source's
 * own duration.
 */
double source_duration(Run *run, const Source *source);

/* Returns source_duration() if that is an elapsed time, and otherwise MISSING. */
double source_elapsed(Run *run, const Source *source);

/* Returns the time that a source's samples cover, which may be less than the elapsed time. */
double source_watched(Run *run, const Source *source);

/*
 * Returns the number of a source's ranks times the elapsed time of the longest. IPM and mpiP give
 * the time in calls as a share of that.
 */
double source_rank_seconds(Run *run, const Source *source);

#endif
