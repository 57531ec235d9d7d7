/*
 * Where the time went, by category, for the run, its nodes, their processes and their threads.
 * A place's time is that of its longest part, and its shares are those of its parts by weight,
 * unless the tool gave its own. Without sampled threads, a rank's wall time is split into
 * computation, MPI and I/O.
 */
#ifndef ANALYSIS_TIME_PLACES_H
#define ANALYSIS_TIME_PLACES_H

#include "analysis/table.h"

#define CATEGORY_COMPUTATION "Computation"

typedef enum { PLACE_RUN, PLACE_NODE, PLACE_PROCESS, PLACE_THREAD } PlaceLevel;

typedef struct Place Place;

struct Place {
    PlaceLevel level;
    int64_t id;       /* in the table of its level */
    const char *name; /* of a host or thread, if known */
    double number;    /* a rank, else a pid; a tid */
    bool is_rank, is_main;
    double seconds, weight, samples;
    double *percents; /* by category; missing where the tool gave none */
    const Place *parent;
    LIST(Place *) parts;
};

#define UNTOLD_LIBRARIES "Math|Pthread|String|Others" /* under lacks_libraries */

/* What a source cannot see, by the measures of the same names. */
typedef struct {
    bool lacks_kernel, lacks_libraries;
    double listed_percent; /* missing if it lists everything */
} Blindness;

typedef struct {
    const Source *source;
    Strings categories; /* without those that have no samples because the source is blind to them */
    Blindness blindness;
    Place run;
    LIST(Place *) threads;
    bool has_ranks; /* some of those belong to one */
    bool are_mixed; /* their times are only the means of their processes */
} Places;

/* NULL if no source has threads or ranks. The run owns them. */
const Places *places_of(Run *run);

/* The sampled threads of one source; NULL if it has none. */
const Places *places_sampled(Run *run, const Source *source);

/* A place's share of a category; 0 for one that its source does not have. */
double place_percent(const Places *places, const Place *place, const char *category);

/* A new place that stands for several of one level. */
Place *places_merge(Pool *pool, const Places *places, Place *const *parts, size_t count);

extern const TableSpec categories_table;

#endif
