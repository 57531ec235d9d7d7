/* The rules about the rates of counted regions, and the verdict on a run that has such rates. */
#ifndef ANALYSIS_FINDINGS_RULES_RATES_H
#define ANALYSIS_FINDINGS_RULES_RATES_H

#include "analysis/findings/rules/rule.h"

extern const Rule rate_rules[];

/*
 * Returns the verdict for a run without a costly finding. It has no key if no source has rates by
 * CPU.
 */
Message rates_verdict(Run *run);

#endif
