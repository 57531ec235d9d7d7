/* What was sampled, how much of it, and how far it can be trusted. */
#ifndef ANALYSIS_CODE_SAMPLING_H
#define ANALYSIS_CODE_SAMPLING_H

#include "analysis/metric.h"
#include "analysis/table.h"

extern const MetricSpec sampling_metrics[];
extern const TableSpec sampled_events_table;

/*
 * Tells whether the source's seconds are estimated from its number of cycle samples, and not from a
 * clock.
 */
bool seconds_are_estimated(Run *run, const Source *source);

/* Returns the name of the event that was sampled, or NULL if it is unknown. The run owns it. */
const char *sampled_event_of(Run *run);

#endif
