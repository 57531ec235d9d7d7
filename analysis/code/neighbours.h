/* The direct callers and callees of each function in the call stacks of a run. */
#ifndef ANALYSIS_CODE_NEIGHBOURS_H
#define ANALYSIS_CODE_NEIGHBOURS_H

#include "analysis/code/stacks.h"

typedef struct {
    const Function *function; /* NULL among callers: the stack starts here */
    double weight;
} Neighbour;

typedef LIST(Neighbour) Neighbours;

/*
 * By falling weight. The callers add up to the function's time with callees, and so do the callees
 * with its self time; recursion counts once. The run owns the lists.
 */
Neighbours callers_of(Run *run, const Stacks *stacks, const Function *function);
Neighbours callees_of(Run *run, const Stacks *stacks, const Function *function);

typedef struct {
    const Function *function; /* NULL if there is none, or if the stacks do not tell */
    double percent;           /* of the time that was asked about */
} Caller;

/* The routine of the user's own that most of a function's self time is spent directly under. */
Caller user_caller_of_function(Run *run, const Function *function);

extern const TableSpec callers_table, callees_table;

#endif
