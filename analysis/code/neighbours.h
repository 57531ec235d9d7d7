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

extern const TableSpec callers_table, callees_table;

#endif
