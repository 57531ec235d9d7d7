/*
 * The stretches of a run in which the same functions ran. The time is cut where the mix of
 * functions changes by more than chance would explain, and at long gaps without samples.
 */
#ifndef ANALYSIS_TIMELINE_PHASES_H
#define ANALYSIS_TIMELINE_PHASES_H

#include "analysis/metric.h"
#include "analysis/timeline/timeline.h"

typedef struct {
    double start, stop, samples;
    size_t kind;              /* from 1, shared by phases that are alike; 0 for a gap */
    const Function *function; /* that names its kind; NULL if none stands out */
    const char *name; /* that function's, after its caller's in the kernel; else in brackets */
    double function_percent;
    double busy_threads;
    Category category; /* that holds most of it, unless it is a gap */
    double category_percent;
} Phase;

typedef LIST(Phase) Phases;

/* In order, and covering all the time. None without a timeline. The run owns them. */
const Phases *phases_of(Run *run);

/* The metric first_phase_percent is there only if that phase may be the program's set-up. */
extern const MetricSpec phase_metrics[];
extern const TableSpec phases_table;

#endif
