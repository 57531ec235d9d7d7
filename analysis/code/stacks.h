/* The call stacks of a run. Weights are in the profile's own unit. */
#ifndef ANALYSIS_CODE_STACKS_H
#define ANALYSIS_CODE_STACKS_H

#include "analysis/code/functions.h"

/* Picks the sources that have call stacks, as for run_source(). */
#define HAS_CALLERS "call_path WHERE parent > 0"

/* The stacks of the first source that has callers, or NULL. The run owns them. */
const Stacks *stacks_of(Run *run);

/* As Stacks.weights, for the threads with these ids. */
double *stack_weights(Run *run, Pool *pool, const Stacks *stacks, const int64_t *threads,
                      size_t count);

extern const TableSpec folded_table;

#endif
