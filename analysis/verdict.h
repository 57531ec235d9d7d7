/* The one sentence that opens a run's report. */
#ifndef ANALYSIS_VERDICT_H
#define ANALYSIS_VERDICT_H

#include "analysis/findings.h"

Phrase verdict_of(Run *run);

#endif
