/* What was sampled, how much of it, and how far it can be trusted. */
#ifndef ANALYSIS_CODE_SAMPLING_H
#define ANALYSIS_CODE_SAMPLING_H

#include "analysis/metric.h"
#include "analysis/table.h"

extern const MetricSpec sampling_metrics[];
extern const TableSpec sampled_events_table;

/* Whether the source's seconds come from the number of its samples of cycles, and no clock. */
bool seconds_are_estimated(Run *run, const Source *source);

/* The name of the event that the run's samples are of; NULL if unknown. The run owns it. */
const char *sampled_event_of(Run *run);

#endif
