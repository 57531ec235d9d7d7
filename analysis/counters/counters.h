/*
 * Hardware and software counters: their tables, and the metrics that follow from them. A quantity
 * is a key of events.tsv or formulas.tsv in this folder, such as "instructions" or "ipc".
 */
#ifndef ANALYSIS_COUNTERS_COUNTERS_H
#define ANALYSIS_COUNTERS_COUNTERS_H

#include "analysis/counters/set.h"
#include "analysis/time/balance.h"

extern const MetricSpec counter_metrics[];

/* Returns the column of one of the counter_metrics, which must exist. */
const Column *counter_column(Span key);

/*
 * counters_table and counter_trees_table cover all sources. Their Table.scope is a region of the
 * first source that has counters.
 */
extern const TableSpec counters_table, counter_trees_table;
extern const TableSpec counter_scopes_table, counter_intervals_table;

/* Returns a counter as a row of counters_table. The run owns it. */
Values counter_row(Run *run, const CounterSet *set, const Counter *counter);

/*
 * These return an event's count, or a quantity, for each rank of the region's Balance. The result
 * is NULL if no source has it by rank. The run owns it.
 */
const double *counter_by_rank(Run *run, int64_t region, const char *event);
const double *quantity_by_rank(Run *run, int64_t region, const char *key);

/* A thread, CPU, core or socket that has counts of its own. */
typedef struct {
    const char *name;
    Quantities *quantities;
} CounterScope;

typedef LIST(CounterScope) CounterScopes;

/*
 * Returns the scopes with the quantities of the set's first domain, sorted so that CPU2 precedes
 * CPU10.
 */
CounterScopes counter_scopes(Run *run, const CounterSet *set);

#endif
