/*
 * Splits a run into items, such as functions and calls, whose names are the same from run to run,
 * so that they can be compared. Items are measured in seconds of elapsed time and never in shares,
 * so an unchanged function keeps its figure when another gets faster.
 */
#ifndef ANALYSIS_COMPARE_ITEMS_H
#define ANALYSIS_COMPARE_ITEMS_H

#include "analysis/compare/code_match.h"
#include "analysis/time/state.h"

#define CATEGORY_IDLE "Idle"

typedef enum {
    ITEM_CAUSE,    /* the parts of the Summary's bar, with all computation as one */
    ITEM_CATEGORY, /* mean per worker; with CATEGORY_IDLE they add up to the elapsed time */
    ITEM_FUNCTION, /* a hotspot, in the worker that spent most there */
    ITEM_LOOP,     /* likewise */
    ITEM_MPI_CALL, /* mean per rank */
    ITEM_IO_CALL,
    ITEM_REGION,
    ITEM_GPU_KERNEL,
    ITEM_COUNTER, /* the total, in its own unit */
    ITEM_KIND_COUNT
} ItemKind;

/* As the table that holds them is called: "functions". */
const char *item_kind_name(ItemKind kind);

typedef struct {
    const char *name;
    const char *detail; /* a library, a loop's function, a unit, or what a category takes in */
    bool is_own;        /* it is the program's own code */
    bool is_waiting;    /* its time is spent in a parallel runtime */
    double *values;     /* by run; 0 if it is not there, or MISSING if the run may hide it */
    bool is_kernel;
    bool is_group;    /* of functions, so its name is words rather than code */
    bool is_mpi_call; /* such a group, which the MPI calls may also list */

    /* Of a cause. The key names the blank of the sentence "compare.cause" that tells of it. */
    const char *key;
    State state;
} ComparedItem;

typedef struct {
    LIST(ComparedItem) items; /* none unless every run measured them, and in a like way */
    double *quanta;           /* by run: the seconds that one sample stands for; 0 for timers */
    size_t measured;          /* the runs that have such items */
} MatchedItems;

MatchedItems match_items(Pool *pool, Runs runs, ItemKind kind);

/* The states whose time no function, call or kernel of a comparison holds. */
static inline bool state_is_off_cpu(State state)
{
    return state == STATE_SHARED_CORE || state == STATE_TAKEN_CORE || state == STATE_ASLEEP ||
           state == STATE_UNSEEN;
}

/* The seconds that one sample stands for; 0 if there is no source, or it does not tell. */
double sample_seconds(Run *run, const Source *source);

Runs runs_joined(Pool *pool, Runs first, Runs second);

/* The mean of an item's values in `count` runs. */
double item_mean(const ComparedItem *item, size_t first, size_t count);

#endif
