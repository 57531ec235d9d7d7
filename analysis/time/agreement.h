/* Decides whether the sources of a run can have measured the same execution. */
#ifndef ANALYSIS_TIME_AGREEMENT_H
#define ANALYSIS_TIME_AGREEMENT_H

#include "analysis/run.h"

typedef struct {
    const Source *believed, *other; /* NULL if they agree, or if fewer than two give a time */
    double believed_seconds, other_seconds;
    double percent; /* by which the longer exceeds the shorter */
} Disagreement;

/* The source whose elapsed time is furthest from the one that the report uses, if they differ. */
Disagreement sources_disagreement(Run *run);

/* A source's elapsed `seconds` or, if it rounds up, the nearest to `believed` that they allow. */
double wall_nearest_to(Run *run, const Source *source, double seconds, double believed);

/* Whether the longer is more than a tenth longer. False if either is missing. */
bool times_differ(double a, double b);

#endif
