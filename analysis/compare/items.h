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
    ITEM_CAUSE, /* the parts of the Summary's bar, with all computation as one */

    /* The mean per worker. With CATEGORY_IDLE, the categories add up to the elapsed time. */
    ITEM_CATEGORY,

    ITEM_FUNCTION, /* a hotspot's time in the worker that spent most there */
    ITEM_LOOP,     /* a loop's time in the thread that spent most there */
    ITEM_MPI_CALL, /* mean per rank */
    ITEM_IO_CALL,
    ITEM_REGION,
    ITEM_GPU_KERNEL,
    ITEM_COUNTER, /* a counter's total, in its own unit */
    ITEM_KIND_COUNT
} ItemKind;

/* Returns the name of the table that holds such items, such as "functions". */
const char *item_kind_name(ItemKind kind);

typedef struct {
    const char *name;

    /*
     * The library of a function, the function of a loop, the unit of a counter, or what else a
     * category includes.
     */
    const char *detail;

    bool is_own;     /* It is the program's own code. */
    bool is_waiting; /* Its time is spent in a parallel runtime. */

    /*
     * The value in each run. It is 0 if the run does not have the item, or MISSING if the run could
     * not have seen it.
     */
    double *values;

    bool is_kernel;
    bool is_group; /* It is a group of functions, so its name is words rather than code. */

    /*
     * It groups the functions that serve one MPI call. The table of MPI calls may list that call
     * too.
     */
    bool is_mpi_call;

    /*
     * These two are set only for ITEM_CAUSE. The key is the name of the item's placeholder in the
     * sentence "compare.cause".
     */
    const char *key;
    State state;

    const char *tool_name; /* the profiler's own name for it, if `name` rewords that */
} ComparedItem;

/* Returns the name that scripts know the item by. */
static inline const char *item_exported_name(const ComparedItem *item)
{
    return item->tool_name ? item->tool_name : item->name;
}

typedef struct {
    /* The list is empty unless every run measured this kind of item, and in the same way. */
    LIST(ComparedItem) items;

    double *quanta;  /* For each run, the seconds that one sample stands for, or 0 for timers. */
    size_t measured; /* the number of runs that have such items */
} MatchedItems;

/* Lists the items of one kind, each with its value in every run. The pool owns the result. */
MatchedItems match_items(Pool *pool, Runs runs, ItemKind kind);

/* Tells whether a state's time is outside every function, call and GPU kernel that is compared. */
static inline bool state_is_off_cpu(State state)
{
    return state == STATE_SHARED_CORE || state == STATE_TAKEN_CORE || state == STATE_ASLEEP ||
           state == STATE_UNSEEN;
}

/* Returns the seconds that one sample stands for, or 0 if `source` is NULL or does not tell. */
double sample_seconds(Run *run, const Source *source);

Runs runs_joined(Pool *pool, Runs first, Runs second);

/* Returns the mean of an item's values in `count` runs, starting with the run `first`. */
double item_mean(const ComparedItem *item, size_t first, size_t count);

#endif
