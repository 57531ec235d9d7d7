/* The metrics that a tool derived from its own group of events, such as LIKWID's "L3 bandwidth". */
#ifndef ANALYSIS_COUNTERS_GROUP_METRICS_H
#define ANALYSIS_COUNTERS_GROUP_METRICS_H

#include "analysis/table.h"

/* The rows are ordered by region, as in counted_regions(), and then as the tool printed them. */
extern const TableSpec group_metrics_table;

#endif
