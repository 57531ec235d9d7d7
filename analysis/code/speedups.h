/*
 * How much faster the whole program could be: if its loops were compiled better, or if its runtimes
 * cost nothing. Each figure is computed from the tables. The tool's own is taken only where they
 * are absent. docs/maqao.md has the formulas.
 */
#ifndef ANALYSIS_CODE_SPEEDUPS_H
#define ANALYSIS_CODE_SPEEDUPS_H

#include "analysis/code/loops.h"
#include "analysis/metric.h"

typedef struct {
    const Loop *loop;
    double gain;    /* the result of loop_gain() */
    double speedup; /* the program's speedup if this loop and those before it are changed */
} CurvePoint;

typedef LIST(CurvePoint) Curve;

/* Returns the loops for which the change is modelled, by falling gain. The run owns the curve. */
const Curve *speedup_curve(Run *run, const Source *source, WhatIf change);

/* Sorts points that have their gains, and works out their speedups. */
void curve_accumulate(Curve *curve);

/* Returns the speedup with all the curve's loops changed, or MISSING for an empty curve. */
double curve_speedup(const Curve *curve);

/*
 * Returns the share of a loop's time that its branches cost, from 0 to 1, or MISSING if its paths
 * are not known.
 */
double saving_without_branches(const Loop *loop);

/* A table with these columns calls add_curve_rows() from its `fill`. */
extern const Column curve_columns[];
void add_curve_rows(Table *table, WhatIf change, const Curve *curve);

/* Returns what follows "speedup_" and "loops80_" in the keys of the change's metrics. */
const char *what_if_key(WhatIf change);

extern const MetricSpec speedup_metrics[];
extern const TableSpec speedup_curves_table;

#endif
