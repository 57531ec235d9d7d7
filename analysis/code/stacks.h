/* The call stacks of a run. Weights are in the profile's own unit. */
#ifndef ANALYSIS_CODE_STACKS_H
#define ANALYSIS_CODE_STACKS_H

#include "analysis/code/functions.h"

/* Pass this to run_source() to find a source that has call stacks. */
#define HAS_CALLERS "call_path WHERE parent > 0"

/* Returns the stacks of the first source that has callers, or NULL. The run owns them. */
const Stacks *stacks_of(Run *run);

/*
 * Returns weights like Stacks.weights, but only of the threads with these ids. The pool owns them.
 */
double *stack_weights(Run *run, Pool *pool, const Stacks *stacks, const int64_t *threads,
                      size_t count);

extern const TableSpec folded_table;

#endif
