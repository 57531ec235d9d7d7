/*
 * Writes the profile of a tool that instruments a program. Such a profile is a tree of call paths,
 * with figures for each path in each thread. This module derives a source's threads, functions,
 * call paths, MPI and I/O calls and counters from it, so that all use the same process ids.
 *
 * A profile can have billions of figures, so the writer asks the reader for them one path at a
 * time. Memory use grows with the threads and with the paths, but not with their product.
 */
#ifndef STORE_WRITE_TIMERS_TIMERS_H
#define STORE_WRITE_TIMERS_TIMERS_H

#include "store/write/samples/samples.h"

/* A reader refuses a profile that exceeds these limits. A cell is one call path in one thread. */
enum { TIMED_THREAD_LIMIT = 1000000, TIMED_CELL_LIMIT = 1000000000, TIMED_COUNTER_LIMIT = 256 };

typedef struct {
    const char *host; /* may be NULL */
    const char *name;
    uint32_t process; /* its rank, below TIMED_THREAD_LIMIT */
    uint32_t number;  /* its number within the process; the main thread has the lowest */
    double seconds;   /* the time from its start to its end */
} TimedThread;

#define NO_PATH SIZE_MAX

typedef struct {
    size_t parent; /* an earlier path, or NO_PATH */
    /* A frame of the category MPI or IO is also written as a call. */
    Frame frame;
    bool is_sample;

    /* Optional: the source line of a sample. */
    const char *file;
    int64_t line;
} TimedPath;

/*
 * The figures of a path, excluding the paths below it. The profile's counters are numbered from
 * FIGURE_FIRST_COUNTER.
 */
typedef enum {
    FIGURE_SECONDS,
    FIGURE_VISITS, /* for a path of samples, the number of samples */
    FIGURE_BYTES,  /* the bytes that a call sent, received, read or wrote */
    FIGURE_FIRST_COUNTER
} TimedFigure;

/*
 * Fills `row` with one figure of a path for each thread. Returns false if the tool did not measure
 * that figure there. It also returns false after a failure, which the reader must remember and
 * report itself.
 */
typedef bool RowReader(void *context, size_t path, size_t figure, double *row);

typedef struct {
    LIST(TimedThread) threads; /* at least one; sorted by process and number; no duplicates */
    LIST(TimedPath) paths;
    Strings counters;
    RowReader *read_row;
    void *context;

    /*
     * Samples cover the same time as the timers around them. So if the profile has samples, its
     * timers give only calls and counters.
     */
    bool has_samples;

    /*
     * Optional, for paths that lack some callers: each path's seconds including its callees, summed
     * over the threads.
     */
    const double *inclusive_seconds;
} TimedProfile;

/* `keep_events` is as for calls_new(). */
void timers_write(Writer *writer, const TimedProfile *profile, bool keep_events);

#endif
