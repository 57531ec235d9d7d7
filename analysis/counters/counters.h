/*
 * Hardware and software counters: their tables, and the metrics that follow from them.
 * analysis/counters/ has the model. A quantity is a key of its events.tsv or formulas.tsv.
 */
#ifndef ANALYSIS_COUNTERS_COUNTERS_H
#define ANALYSIS_COUNTERS_COUNTERS_H

#include "analysis/counters/set.h"
#include "analysis/time/balance.h"

extern const MetricSpec counter_metrics[];

/* The column of one of those, which must exist. */
const Column *counter_column(Span key);

/* These two list the counters of all sources. Their scope is a region of the first. */
extern const TableSpec counters_table, counter_trees_table;
extern const TableSpec counter_scopes_table, counter_intervals_table;

/* A counter as a row of counters_table. The run owns it. */
Values counter_row(Run *run, const CounterSet *set, const Counter *counter);

/*
 * An event's count, or a quantity such as instructions, flops or ipc, for each of the balance's
 * ranks in its region. NULL if no source has it by rank. The run owns the figures.
 */
const double *counter_by_rank(Run *run, int64_t region, const char *event);
const double *quantity_by_rank(Run *run, int64_t region, const char *key);

/* A thread, CPU, core or socket that was counted apart. */
typedef struct {
    const char *name;
    Quantities *quantities;
} CounterScope;

typedef LIST(CounterScope) CounterScopes;

/* Those of the set's first domain, in natural order. */
CounterScopes counter_scopes(Run *run, const CounterSet *set);

#endif
