/* The rules about the rates of counted regions, and what a verdict says of such a run. */
#ifndef ANALYSIS_FINDINGS_RULES_RATES_H
#define ANALYSIS_FINDINGS_RULES_RATES_H

#include "analysis/findings/rules/rule.h"

extern const Rule rate_rules[];

/* For a run without a costly finding. Its key is NULL if no source has rates by CPU. */
Message rates_verdict(Run *run);

#endif
