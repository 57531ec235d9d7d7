/*
 * The parts of a run under names that hold from run to run, so that they can be compared.
 * Their seconds are on the scale of the elapsed time, and never shares: a function that is left
 * alone keeps its seconds when another gets faster.
 */
#ifndef ANALYSIS_COMPARE_ITEMS_H
#define ANALYSIS_COMPARE_ITEMS_H

#include "analysis/compare/code_match.h"

#define CATEGORY_IDLE "Idle"
#define CAUSE_IMBALANCE "Imbalance"

typedef enum {
    ITEM_CATEGORY, /* mean per worker; with CATEGORY_IDLE they add up to the elapsed time */
    ITEM_CAUSE,    /* computation, imbalance and communication, which add up likewise */
    ITEM_FUNCTION, /* in the thread that spent most there */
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
    bool includes_kernel; /* idle time that may also be time in a kernel which was not sampled */
} Item;

typedef struct {
    LIST(Item) items; /* none unless every run measured them, and in a like way */
    double *quanta;   /* by run: the seconds that one sample stands for; 0 for timers */
    size_t measured;  /* the runs that have such items */
} Matched;

Matched match_items(Pool *pool, Runs runs, ItemKind kind);

/* The seconds that one sample stands for; 0 if there is no source, or it does not tell. */
double sample_seconds(Run *run, const Source *source);

Runs runs_joined(Pool *pool, Runs first, Runs second);

/* The mean of an item's values in `count` runs. */
double item_mean(const Item *item, size_t first, size_t count);

#endif
