/* Chooses the verdict, which is the one sentence that opens a run's report. */
#ifndef ANALYSIS_FINDINGS_VERDICT_H
#define ANALYSIS_FINDINGS_VERDICT_H

#include "analysis/findings/findings.h"

Message verdict_of(Run *run);

#endif
