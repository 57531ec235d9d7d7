/*
 * What ran when. A run's time is divided into equal slices. Times are in seconds from the first
 * sample, or from the start of the counters.
 */
#ifndef ANALYSIS_TIMELINE_TIMELINE_H
#define ANALYSIS_TIMELINE_TIMELINE_H

#include "analysis/code/functions.h"
#include "analysis/counters/set.h"
#include "store/vocabulary.h"

/* The samples of one slice whose call stacks ended in one function. */
typedef struct {
    size_t slice;
    const Function *function; /* NULL unless it is one of the hottest */
    Category category;
    double weight, samples;
} SliceTime;

typedef struct {
    const Source *source;
    const Stacks *stacks;

    /* A thread's samples are stored for `thread_span` slices at a time. */
    size_t slices, thread_span;

    double slice_seconds, seconds, samples;
    double seconds_per_weight;  /* may be MISSING */
    LIST(SliceTime) activities; /* ordered by slice */
} Timeline;

/* Returns NULL if no source has samples with time stamps. The run owns the result. */
const Timeline *timeline_of(Run *run);

/* Returns the timeline of one source, or NULL. */
const Timeline *timeline_in(Run *run, const Source *source);

/*
 * Returns the time at which a slice begins. For the slice after the last, that is the timeline's
 * end.
 */
double slice_start(const Timeline *timeline, size_t slice);

/*
 * Divides `seconds` into `count` equal parts, and shares `amount` among them in proportion to their
 * overlap with the time from `start` to `stop`.
 */
void spread_over_time(double *parts, size_t count, double seconds, double start, double stop,
                      double amount);

/* The sample weights of some threads, by category, in each of `columns` equal parts of the run. */
typedef struct {
    double *weights[CATEGORY_COUNT];
} Track;

Track track_new(Pool *pool, size_t columns);
Track timeline_track(Pool *pool, const Timeline *timeline, size_t columns);

/* The tracks to which a thread's weights are added. Unused entries are NULL. */
typedef struct {
    Track *tracks[2];
} ThreadTracks;

/*
 * Adds each thread's weights to its tracks. `each` is indexed by thread id, up to `thread_limit`.
 */
void timeline_fill_tracks(Run *run, const Timeline *timeline, size_t columns,
                          const ThreadTracks *each, size_t thread_limit);

/* Adds one thread's weights in some activities to `count` equal parts of the run. */
void timeline_add_thread(Run *run, const Timeline *timeline, int64_t thread, ActivitySet activities,
                         double *parts, size_t count);

/* Returns the first set of counters that was read at intervals, or NULL. */
const CounterSet *interval_counters(Run *run);

/*
 * Returns the set's quantities in each of `count` windows. `moments` holds the `count` + 1 bounds
 * of the windows, in rising order. The run owns the result.
 */
Quantities **quantities_over_time(Run *run, const CounterSet *set, const double *moments,
                                  size_t count);

#endif
