/*
 * The speedups that a run can really reach. ONE View's figures (speedups.h) take a share of all
 * samples for a share of the run, which holds only if every thread is busy from start to end.
 * These take the seconds that the busiest thread would save, out of the run's length.
 */
#ifndef ANALYSIS_CODE_ATTAINABLE_H
#define ANALYSIS_CODE_ATTAINABLE_H

#include "analysis/code/speedups.h"

/* As speedup_curve(), with gains that are shares of the run's length. It is empty without one. */
const Curve *attainable_curve(Run *run, const Source *source, WhatIf change);

/* Whether a reader would expect something else of the two speedups. False if either is missing. */
bool speedups_differ(double by_shares, double attainable);

/* Whether that is so for the end of any curve. */
bool curves_differ(Run *run, const Source *source);

extern const MetricSpec attainable_metrics[];
extern const TableSpec attainable_curves_table;

#endif
