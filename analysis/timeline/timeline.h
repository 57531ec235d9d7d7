/* What ran when. Times are seconds from the first sample, or from the start of the counters. */
#ifndef ANALYSIS_TIMELINE_TIMELINE_H
#define ANALYSIS_TIMELINE_TIMELINE_H

#include "analysis/code/functions.h"
#include "analysis/counters/set.h"
#include "store/vocabulary.h"

/* The samples of one slice that ended in one function. */
typedef struct {
    size_t slice;
    const Function *function; /* NULL for all but the hottest */
    Category category;
    double weight, samples;
} SliceTime;

typedef struct {
    const Source *source;
    const Stacks *stacks;
    size_t slices, thread_span; /* a thread's samples are kept for that many slices together */
    double slice_seconds, seconds, samples;
    double seconds_per_weight;  /* may be MISSING */
    LIST(SliceTime) activities; /* by slice */
} Timeline;

/* NULL if no source has samples with times. The run owns it. */
const Timeline *timeline_of(Run *run);

/* The same of one source. */
const Timeline *timeline_in(Run *run, const Source *source);

/* When a slice begins. The one after the last begins at the end. */
double slice_start(const Timeline *timeline, size_t slice);

/* Shares an amount among `count` equal parts of `seconds`, by how much of start..stop each has. */
void spread_over_time(double *parts, size_t count, double seconds, double start, double stop,
                      double amount);

/* The weights of some threads in `columns` equal parts of the run, by category. */
typedef struct {
    double *weights[CATEGORY_COUNT];
} Track;

Track track_new(Pool *pool, size_t columns);
Track timeline_track(Pool *pool, const Timeline *timeline, size_t columns);

/* Adds each thread's weights to the tracks that `each` names for its id. They may be NULL. */
typedef struct {
    Track *tracks[2];
} ThreadTracks;

void timeline_fill_tracks(Run *run, const Timeline *timeline, size_t columns,
                          const ThreadTracks *each, size_t thread_limit);

/* Adds one thread's weights in some activities to `count` equal parts of the run. */
void timeline_add_thread(Run *run, const Timeline *timeline, int64_t thread, ActivitySet activities,
                         double *parts, size_t count);

/* The first set that was counted at intervals, or NULL. */
const CounterSet *interval_counters(Run *run);

/* Its quantities between each two of `count` + 1 rising moments. The run owns them. */
Quantities **quantities_over_time(Run *run, const CounterSet *set, const double *moments,
                                  size_t count);

#endif
