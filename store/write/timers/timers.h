/*
 * Writes the profile of a tool that instruments a program: a tree of call paths, with figures for
 * each path in each thread. From that one description come the threads, functions, call paths, MPI
 * and I/O calls and counters of a source, with one numbering of its processes.
 *
 * Such a profile can have billions of figures, so the reader hands them over one path at a time,
 * when asked. Memory grows with the threads and with the paths, and not with their product.
 */
#ifndef STORE_WRITE_TIMERS_TIMERS_H
#define STORE_WRITE_TIMERS_TIMERS_H

#include "store/write/samples/samples.h"

/* A reader refuses a profile with more. A cell is one call path in one thread. */
enum { TIMED_THREAD_LIMIT = 1000000, TIMED_CELL_LIMIT = 1000000000, TIMED_COUNTER_LIMIT = 256 };

typedef struct {
    const char *host; /* may be NULL */
    const char *name;
    uint32_t process; /* its rank, below TIMED_THREAD_LIMIT */
    uint32_t number;  /* in its process; the main thread has the lowest */
    double seconds;   /* from its start to its end */
} TimedThread;

#define NO_PATH SIZE_MAX

typedef struct {
    size_t parent; /* an earlier path, or NO_PATH */
    Frame frame;   /* Those of the categories MPI and IO are also written as calls. */
    bool is_sample;

    /* Optional: the source line of a sample. */
    const char *file;
    int64_t line;
} TimedPath;

/* What a path holds, without the paths below it. The profile's counters follow the last. */
typedef enum {
    FIGURE_SECONDS,
    FIGURE_VISITS, /* or, in a path of samples, their number */
    FIGURE_BYTES,  /* that a call sent, received, read or wrote */
    FIGURE_FIRST_COUNTER
} TimedFigure;

/*
 * Fills `row` with one figure of a path for each thread. False if the tool did not measure it
 * there, and after a failure, which the reader keeps for itself.
 */
typedef bool RowReader(void *context, size_t path, size_t figure, double *row);

typedef struct {
    LIST(TimedThread) threads; /* at least one, by process and number, and none twice */
    LIST(TimedPath) paths;
    Strings counters;
    RowReader *read_row;
    void *context;

    /* Samples repeat the time of the timers around them, so those then give only calls and counts.
     */
    bool has_samples;

    /* Optional, where the paths lack some callers: each path's seconds with callees, summed. */
    const double *inclusive_seconds;
} TimedProfile;

/* `keep_events` is as for calls_new(). */
void timers_write(Writer *writer, const TimedProfile *profile, bool keep_events);

#endif
