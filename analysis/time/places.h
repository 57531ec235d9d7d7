/*
 * Time by category for each place. A place is the run, one of its nodes, a process or a thread. A
 * place's time is that of its longest child. Its shares are the weighted mean of its children's
 * shares, unless the tool gave its own. Without sampled threads, a rank's wall time is split into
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
    int64_t id;       /* its id in the store's table for its level */
    const char *name; /* the name of a host or thread, if it is known */
    double number;    /* the rank of a process, or else its pid; the tid of a thread */
    bool is_rank, is_main;
    bool is_idle_task; /* The thread stands for the idle processors of a whole machine. */
    double seconds, weight, samples;
    Schedule schedule; /* only for a thread */
    double *percents;  /* one for each of Places.categories; MISSING where the tool gave none */
    const Place *parent;
    LIST(Place *) parts;
};

/* The categories that `lacks_libraries` hides. */
#define UNRESOLVED_CATEGORIES "Math|Pthread|String|Others"

/* What a source cannot see. Each field is the measure of the same name. */
typedef struct {
    bool lacks_kernel, lacks_libraries, sees_only_executable;
    double listed_percent; /* MISSING if the source lists all its samples */
} Coverage;

typedef struct {
    const Source *source;

    /* This leaves out the categories that have no samples because the source cannot see them. */
    Strings categories;

    Coverage coverage;
    Place run;
    LIST(Place *) threads;
    bool has_ranks; /* Some of the threads belong to a rank. */
    bool are_mixed; /* The threads' times are only the means of their processes. */

    /* The shares were computed from call paths, and not printed by the tool. */
    bool are_from_paths;

    double whole_weight; /* the sample weight that makes 100 %, if `are_from_paths` is set */
} Places;

/* Whether the places are known only from context switches, so that they have no categories. */
static inline bool places_lack_samples(const Places *places)
{
    return places->run.samples == 0;
}

/* Pass this to run_source() to find a source that says what kind of code its threads ran. */
#define HAS_CATEGORIES "(SELECT source FROM category_share UNION ALL SELECT source FROM call_path)"

/*
 * Pass this to run_source() to find a source that has places. Context switches without samples do
 * not say what the threads ran, so they are enough only for a job that slept nearly all the time.
 * If another tool measured the job too, they are ignored, because they may be those of a launcher.
 */
#define HAS_PLACES                                                                               \
    "(SELECT source FROM " HAS_CATEGORIES " UNION ALL SELECT source FROM thread GROUP BY source" \
    " HAVING sum(running_seconds + ready_seconds) < 0.02 * max(asleep_seconds)"                  \
    " AND NOT EXISTS (SELECT 1 FROM source AS own JOIN source AS other USING (run)"              \
    " WHERE own.id = thread.source AND other.format != own.format))"

/*
 * Returns the places of ranks that timers measured. `ranks` must not be empty. The run owns the
 * result.
 */
const Places *places_of_ranks(Run *run, const Source *source, Ranks ranks);

/* Returns the sampled places of one source, or NULL if it has none. */
const Places *places_sampled(Run *run, const Source *source);

/* Returns a place's percentage in a category, or 0 for a category that its source does not have. */
double place_percent(const Places *places, const Place *place, const char *category);

/* Returns a place's percentage in the categories of the parallel runtimes. */
double place_waiting_percent(const Places *places, const Place *place);

/* Returns a new place that stands for several places of one level. */
Place *places_merge(Pool *pool, const Places *places, Place *const *parts, size_t count);

extern const TableSpec categories_table;

#endif
