/* Tables of time by library call, and by call and buffer size. Each table covers one region. */
#ifndef ANALYSIS_CALLS_CALLS_H
#define ANALYSIS_CALLS_CALLS_H

#include "analysis/time/balance.h"

extern const MetricSpec call_metrics[];
extern const TableSpec mpi_calls_table, io_calls_table, other_calls_table;
extern const TableSpec mpi_events_table, io_events_table;

/*
 * Returns the seconds in that call for each rank of the region's Balance. The run owns the array.
 */
const double *call_seconds_by_rank(Run *run, int64_t region, const char *call);

/* Returns the first source that timed calls to a library such as MPI, or NULL. */
const Source *timed_calls_source(Run *run);

/*
 * The TableSpec.parameters of a table of calls. It gives the totals that the table's shares are
 * divided by: the time of all ranks, the MPI time in the table's region, and the number of ranks in
 * that region.
 */
void call_wholes(const Table *table, Value wholes[TABLE_PARAMETERS]);

#endif
