/* Hardware counters by function, from a tool that reads them at each call and return. */
#ifndef ANALYSIS_COUNTERS_BY_FUNCTION_H
#define ANALYSIS_COUNTERS_BY_FUNCTION_H

#include "analysis/code/functions.h"
#include "analysis/counters/set.h"

/* A function's own counts, without its callees, summed over its call paths and threads. */
typedef struct {
    const Function *function;
    double *counts;         /* in the order of CounterSet.counters */
    Quantities *quantities; /* The rates are per thread. */
} FunctionCounts;

typedef LIST(FunctionCounts) FunctionCountsList;

/*
 * Returns at most `limit` of the functions that have counts, the hottest first. The run owns them.
 */
FunctionCountsList counts_by_function(Run *run, const CounterSet *set, size_t limit);

extern const TableSpec function_counters_table;

#endif
