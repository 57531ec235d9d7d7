/*
 * The tables of point-to-point traffic between ranks. The scope of traffic_table is a region. The
 * map tables reproduce IPM's text exports.
 */
#ifndef ANALYSIS_CALLS_TRAFFIC_H
#define ANALYSIS_CALLS_TRAFFIC_H

#include "analysis/metric.h"
#include "analysis/table.h"

extern const MetricSpec traffic_metrics[];
extern const TableSpec traffic_table, senders_table;
extern const TableSpec map_data_table, map_adjacency_table, map_calls_table;

#endif
