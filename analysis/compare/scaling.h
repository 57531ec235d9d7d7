/*
 * A scaling study: one program at several sizes. Let p be a size's workers divided by those of the
 * smallest size, and S the smallest size's time divided by this size's time. The efficiency is then
 * S / p for strong scaling, and S for weak scaling.
 */
#ifndef ANALYSIS_COMPARE_SCALING_H
#define ANALYSIS_COMPARE_SCALING_H

#include "analysis/compare/items.h"

typedef enum { SCALING_GUESS, SCALING_STRONG, SCALING_WEAK } ScalingKind;

typedef struct {
    Runs runs;    /* all the runs of this size */
    size_t first; /* the index of the first of them in Scaling.runs */
    double workers;
    double seconds, fastest, slowest; /* `seconds` is the geometric mean of the run times. */
    double speedup;                   /* S */

    /*
     * The scaled speedup counts the work done: it is S times p for weak scaling, and S for strong
     * scaling. The ideal speedup is p.
     */
    double scaled_speedup, ideal_speedup;

    double efficiency, ideal_seconds;
    double core_hours, lost_core_hours;
    double serial_fraction; /* the Karp-Flatt metric, for strong scaling only */
    double fitted_seconds;

    /*
     * The factors of the POP model. The parallel efficiency is the load balance times the
     * communication efficiency. The global efficiency is that times the computation scaling.
     */
    double load_balance, communication_efficiency, computation_scaling;
    double parallel_efficiency, global_efficiency;
} Size;

/* A function or call that takes longer at the largest size than it would with ideal scaling. */
typedef struct {
    ItemKind kind;
    ComparedItem item;
    double *seconds; /* its time at each size */
    double excess;
} Laggard;

typedef struct {
    ScalingKind kind; /* never SCALING_GUESS */
    bool is_guess, has_one_input;
    Runs runs;        /* ordered by size */
    LIST(Size) sizes; /* two or more, the smallest first */

    /* The largest size that is efficient enough, provided that all smaller sizes are too. */
    const Size *advised;

    const Size *fastest;
    double good_efficiency, lagging_share; /* from the thresholds of the runs */

    /*
     * The fit of Amdahl's law, seconds = serial + parallel / p. Both are MISSING unless the scaling
     * is strong and has at least three sizes.
     */
    double serial_seconds, parallel_seconds;

    /* The time predicted for twice the largest size. It is MISSING if the fit is poor. */
    double doubled_seconds;

    LIST(Laggard) laggards; /* the worst first */
} Scaling;

/*
 * Returns NULL unless every run has a time and a size, and there are several sizes. With
 * SCALING_GUESS, the runs must also be of one program. The pool owns the result.
 */
const Scaling *scaling_of(Pool *pool, Runs runs, ScalingKind kind);

const char *scaling_kind_name(ScalingKind kind);

#endif
