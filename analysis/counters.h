/* Hardware and software counters. The table's scope is a region. */
#ifndef ANALYSIS_COUNTERS_H
#define ANALYSIS_COUNTERS_H

#include "analysis/balance.h"

extern const TableSpec counters_table;

/* The count of each of the balance's ranks, in its region; NULL if they have none. The run owns it.
 */
const double *counter_by_rank(Run *run, int64_t region, const char *event);

#endif
