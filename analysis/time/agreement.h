/* Decides whether the sources of a run can have measured the same execution. */
#ifndef ANALYSIS_TIME_AGREEMENT_H
#define ANALYSIS_TIME_AGREEMENT_H

#include "analysis/run.h"

typedef struct {
    /* Both are NULL if the sources agree, or if fewer than two give a time. */
    const Source *believed, *other;

    double believed_seconds, other_seconds;
    double percent; /* by how much the longer time exceeds the shorter */
} Disagreement;

/* Finds the source whose elapsed time differs most from the one that the report uses. */
Disagreement sources_disagreement(Run *run);

/*
 * Returns a source's elapsed `seconds`. If the tool rounds them up, it returns the value nearest to
 * `believed` that they could have been rounded from.
 */
double wall_nearest_to(Run *run, const Source *source, double seconds, double believed);

/*
 * Tells whether the longer time exceeds the shorter by more than a tenth. It is false if either is
 * missing.
 */
bool times_differ(double a, double b);

#endif
