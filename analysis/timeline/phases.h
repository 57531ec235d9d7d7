/*
 * A phase is a stretch of a run in which the same functions ran. The run is cut where the mix of
 * functions changes by more than chance would explain, and at long gaps without samples.
 */
#ifndef ANALYSIS_TIMELINE_PHASES_H
#define ANALYSIS_TIMELINE_PHASES_H

#include "analysis/metric.h"
#include "analysis/timeline/timeline.h"

typedef struct {
    double start, stop, samples;
    size_t kind; /* Phases that are alike share a kind, numbered from 1. A gap has kind 0. */

    /* The function that its kind is named after; NULL if none stands out. */
    const Function *function;

    /*
     * The function's name, preceded by its caller's if it is in the kernel. Without a function, it
     * is a description in brackets.
     */
    const char *name;

    double function_percent;
    double busy_threads;
    Category category; /* the category with most of its time; meaningless for a gap */
    double category_percent;
} Phase;

typedef LIST(Phase) Phases;

/*
 * Returns the phases in order. They cover the whole timeline, and the list is empty if the run has
 * none. The run owns it.
 */
const Phases *phases_of(Run *run);

/*
 * The metric first_phase_percent has a value only if the first phase may be the program's set-up.
 */
extern const MetricSpec phase_metrics[];
extern const TableSpec phases_table;

#endif
