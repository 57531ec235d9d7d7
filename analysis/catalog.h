/* The lists of every metric and table that hpcbrief can give. Both lists end in NULL. */
#ifndef ANALYSIS_CATALOG_H
#define ANALYSIS_CATALOG_H

#include "analysis/metric.h"
#include "analysis/table.h"

extern const MetricSpec *const catalog_metrics[];
extern const TableSpec *const catalog_tables[];

/* Returns the table with that name, or NULL. */
const TableSpec *catalog_table(const char *name);

#endif
