/* The one sentence that opens a run's report. */
#ifndef ANALYSIS_VERDICT_H
#define ANALYSIS_VERDICT_H

#include "analysis/findings.h"

/* The finding that the verdict tells of: the largest, or its cause. NULL for a healthy run. */
const Finding *verdict_finding(Run *run);

Phrase verdict_of(Run *run);

#endif
