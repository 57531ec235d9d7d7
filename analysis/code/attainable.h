/*
 * The speedups that a run can really reach. ONE View's figures (speedups.h) assume that a share of
 * all samples is the same share of the run's time, which holds only if every thread is busy from
 * start to end. The figures here subtract the seconds that the busiest thread would save from the
 * run's length.
 */
#ifndef ANALYSIS_CODE_ATTAINABLE_H
#define ANALYSIS_CODE_ATTAINABLE_H

#include "analysis/code/speedups.h"

/*
 * Works like speedup_curve(), but the gains are shares of the run's length. The curve is empty if
 * the run has no length.
 */
const Curve *attainable_curve(Run *run, const Source *source, WhatIf change);

/* Tells whether the two speedups differ enough to show both. It is false if either is missing. */
bool speedups_differ(double by_shares, double attainable);

/* Tells whether the final speedup of any curve differs that much from ONE View's. */
bool curves_differ(Run *run, const Source *source);

extern const MetricSpec attainable_metrics[];
extern const TableSpec attainable_curves_table;

#endif
