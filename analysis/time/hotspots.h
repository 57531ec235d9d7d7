/*
 * The places in the code where a run's time went, as pages and comparisons list them.
 *
 * A hotspot is a function, or a group of functions that mean nothing to the user one by one. Kernel
 * functions are grouped by the reason for entering the kernel, and an MPI library's functions by
 * the call that they serve. A function that runs both inside and outside a group has a hotspot in
 * each. Time without samples has groups too, so that the hotspots agree with the Summary's bar. The
 * run owns all results.
 */
#ifndef ANALYSIS_TIME_HOTSPOTS_H
#define ANALYSIS_TIME_HOTSPOTS_H

#include "analysis/code/functions.h"
#include "analysis/spread.h"

typedef enum {
    HOTSPOT_FUNCTION,
    HOTSPOT_MPI_CALL,
    HOTSPOT_KERNEL,
    HOTSPOT_HIDDEN_KERNEL, /* kernel time in a profile that has no samples of the kernel */
    HOTSPOT_SLEEP,         /* asleep in an I/O call or for a lock */
} HotspotKind;

typedef struct Hotspot Hotspot;
typedef LIST(Hotspot *) HotspotList;

struct Hotspot {
    HotspotKind kind;
    const char *name;
    const Function *function; /* NULL for a group */
    Activity activity;
    HotspotList members; /* the members of a group, the longest first */

    /*
     * The time of the worker that spent most there. If the profile does not tell threads apart, it
     * is ONE View's figure. It is missing if the profile has no seconds.
     */
    double seconds;
    Spread by_worker;    /* empty if the profile does not tell threads apart */
    double self_percent; /* its share of all samples; MISSING for time that has no samples */
    double self_seconds; /* ONE View's figure, as in Function */
    bool is_main_place;  /* No other hotspot has more of its function's samples. */
};

typedef struct {
    const Functions *functions;
    HotspotList all;  /* without the members of groups; the longest first */
    bool has_seconds; /* The longest hotspot has seconds. */
    bool is_uneven;   /* ONE View's figures differ notably from the real times. */
} Hotspots;

/* Returns the hotspots of functions_of(), or NULL if the run has no functions. */
const Hotspots *hotspots_of(Run *run);

/*
 * Returns a hotspot's row under the columns of hotspots_table. `group` is the group that it is a
 * member of, or NULL.
 */
const Value *hotspot_row(Pool *pool, const Hotspot *hotspot, const Hotspot *group);

/*
 * Returns the time by which to compare a hotspot between runs. A thread's samples may have been
 * scaled down to fit the run's length, which would make a function with the same samples in two
 * runs seem to change. So this is the unscaled time, unless the function is divided among groups.
 */
double hotspot_unscaled_seconds(const Hotspot *hotspot);

/* This table has each hotspot, followed by its members. */
extern const TableSpec hotspots_table;

#endif
