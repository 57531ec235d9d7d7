/*
 * Time by category for each place: the run, its nodes, their processes and their threads. A place's
 * time is that of its longest child. Its shares are the weighted mean of its children's shares,
 * unless the tool gave its own. Without sampled threads, a rank's wall time is split into
 * computation, MPI and I/O.
 */
#ifndef ANALYSIS_TIME_PLACES_H
#define ANALYSIS_TIME_PLACES_H

#include "analysis/table.h"
#include "analysis/time/rank.h"

#define CATEGORY_COMPUTATION "Computation"

typedef enum { PLACE_RUN, PLACE_NODE, PLACE_PROCESS, PLACE_THREAD } PlaceLevel;

/* What happened to a thread between its samples, as in the table `thread`. Any may be missing. */
typedef struct {
    double first, last;
    double running, ready, asleep, sleeps, preemptions;
    double gaps, whole_gaps, single_gaps, long_gap_seconds, sleep_intervals;
} Schedule;

typedef struct Place Place;

struct Place {
    PlaceLevel level;
    int64_t id;       /* in the table of its level */
    const char *name; /* of a host or thread, if known */
    double number;    /* a rank, else a pid; a tid */
    bool is_rank, is_main;
    bool is_idle_task; /* the thread stands for the idle processors of a whole machine */
    double seconds, weight, samples;
    Schedule schedule; /* of a thread */
    double *percents;  /* by category; missing where the tool gave none */
    const Place *parent;
    LIST(Place *) parts;
};

#define UNRESOLVED_CATEGORIES "Math|Pthread|String|Others" /* under lacks_libraries */

/* What a source cannot see, by the measures of the same names. */
typedef struct {
    bool lacks_kernel, lacks_libraries;
    double listed_percent; /* missing if it lists everything */
} Coverage;

typedef struct {
    const Source *source;
    Strings categories; /* without those that have no samples because the source is blind to them */
    Coverage coverage;
    Place run;
    LIST(Place *) threads;
    bool has_ranks;      /* some of those belong to one */
    bool are_mixed;      /* their times are only the means of their processes */
    bool are_from_paths; /* and not from the shares that a tool printed */
    double whole_weight; /* that the run's shares are parts of, if they are from paths */
} Places;

/* Picks the sources that have places, as for run_source(). */
#define HAS_PLACES "(SELECT source FROM category_share UNION ALL SELECT source FROM call_path)"

/* The places of ranks that timers measured. There must be at least one. The run owns them. */
const Places *places_of_ranks(Run *run, const Source *source, Ranks ranks);

/* The sampled threads of one source; NULL if it has none. */
const Places *places_sampled(Run *run, const Source *source);

/* A place's share of a category; 0 for one that its source does not have. */
double place_percent(const Places *places, const Place *place, const char *category);

/* A place's percent in the categories of the parallel runtimes. */
double place_waiting_percent(const Places *places, const Place *place);

/* A new place that stands for several of one level. */
Place *places_merge(Pool *pool, const Places *places, Place *const *parts, size_t count);

extern const TableSpec categories_table;

#endif
