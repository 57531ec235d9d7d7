/* The direct callers and callees of each function in the call stacks of a run. */
#ifndef ANALYSIS_CODE_NEIGHBOURS_H
#define ANALYSIS_CODE_NEIGHBOURS_H

#include "analysis/code/stacks.h"

typedef struct {
    const Function *function; /* Among callers, NULL means that the stack starts here. */
    double weight;
} Neighbour;

typedef LIST(Neighbour) Neighbours;

/*
 * These list the neighbours by falling weight. The callers add up to the function's time with
 * callees. So do the callees together with its self time. Recursion counts once. The run owns the
 * lists.
 */
Neighbours callers_of(Run *run, const Stacks *stacks, const Function *function);
Neighbours callees_of(Run *run, const Stacks *stacks, const Function *function);

typedef struct {
    const Function *function; /* NULL if there is none, or if the stacks do not tell */
    double percent;           /* the caller's share of the function's self time */
} Caller;

/* Returns the user's own routine that is the nearest caller for most of a function's self time. */
Caller user_caller_of_function(Run *run, const Function *function);

extern const TableSpec callers_table, callees_table;

#endif
