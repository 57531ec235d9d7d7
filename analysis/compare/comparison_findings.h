/* The rules on several runs, and the findings of single runs that came or went between sides. */
#ifndef ANALYSIS_COMPARE_COMPARISON_FINDINGS_H
#define ANALYSIS_COMPARE_COMPARISON_FINDINGS_H

#include "analysis/compare/comparison.h"
#include "analysis/findings/findings.h"

/* All results are the pool's. Each finding comes after its parent. */
Findings regression_findings(Pool *pool, const Comparison *comparison);

/* The rule slow-clock, for each side whose cores ran slower than the base's. */
Findings clock_findings(Pool *pool, const Comparison *comparison);
Findings scaling_findings(Pool *pool, const Scaling *scaling);

/*
 * What most runs of one side have, while nearly all of the other were checked and are free of it.
 */
Findings findings_only_in(Pool *pool, const ComparedSide *side, const ComparedSide *other);

#endif
