/*
 * The speedups that a run can really reach. ONE View's figures (speedups.h) assume that a share of
 * all samples is the same share of the run's time, which holds only if every thread is busy from
 * start to end. The figures here subtract the seconds that the busiest thread would save from the
 * run's length.
 */
#ifndef ANALYSIS_CODE_ATTAINABLE_H
#define ANALYSIS_CODE_ATTAINABLE_H

#include "analysis/code/speedups.h"

/* As speedup_curve(), with gains that are shares of the run's length. It is empty without one. */
const Curve *attainable_curve(Run *run, const Source *source, WhatIf change);

/* Whether the two speedups differ enough to show both. False if either is missing. */
bool speedups_differ(double by_shares, double attainable);

/* Whether the final speedup of any curve differs from ONE View's in that way. */
bool curves_differ(Run *run, const Source *source);

extern const MetricSpec attainable_metrics[];
extern const TableSpec attainable_curves_table;

#endif
