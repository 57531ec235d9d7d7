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
    Runs runs;    /* all of that size */
    size_t first; /* where they start in the scaling's runs */
    double workers;
    double seconds, fastest, slowest;     /* the first is the geometric mean */
    double speedup;                       /* S */
    double scaled_speedup, ideal_speedup; /* in work done: S p if weak, else S; and p */
    double efficiency, ideal_seconds;
    double core_hours, lost_core_hours;
    double serial_fraction; /* Karp and Flatt's; for strong scaling only */
    double fitted_seconds;

    /* The factors of the POP model: the global efficiency is the product of the other three. */
    double load_balance, communication_efficiency, computation_scaling;
    double parallel_efficiency, global_efficiency;
} Size;

/* A function or call that takes longer, at the largest size, than it would if it scaled. */
typedef struct {
    ItemKind kind;
    ComparedItem item;
    double *seconds; /* by size */
    double excess;
} Laggard;

typedef struct {
    ScalingKind kind; /* never SCALING_GUESS */
    bool is_guess, has_one_input;
    Runs runs;           /* by size */
    LIST(Size) sizes;    /* rising; two or more */
    const Size *advised; /* the largest that, like all below it, is efficient enough */
    const Size *fastest;
    double good_efficiency, lagging_share; /* by the tuning of the runs */

    /* Amdahl's law, seconds = serial + parallel / p. MISSING unless strong, with three sizes. */
    double serial_seconds, parallel_seconds;
    double doubled_seconds; /* predicted for twice the largest size; MISSING if it fits ill */

    LIST(Laggard) laggards; /* the worst first */
} Scaling;

/*
 * NULL unless the runs all have a time and a size, and come in several sizes. To guess, they must
 * also be of one program. The result is the pool's.
 */
const Scaling *scaling_of(Pool *pool, Runs runs, ScalingKind kind);

const char *scaling_kind_name(ScalingKind kind);

#endif
