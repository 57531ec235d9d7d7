/*
 * Applies the rules about several runs, and finds the single-run findings that appeared or
 * disappeared between the sides.
 */
#ifndef ANALYSIS_COMPARE_COMPARISON_FINDINGS_H
#define ANALYSIS_COMPARE_COMPARISON_FINDINGS_H

#include "analysis/compare/comparison.h"
#include "analysis/findings/findings.h"

/* The pool owns all results. Each finding comes after its parent. */
Findings regression_findings(Pool *pool, const Comparison *comparison);

/* Applies the rule slow-clock to each side whose cores ran slower than those of the base. */
Findings clock_findings(Pool *pool, const Comparison *comparison);
Findings scaling_findings(Pool *pool, const Scaling *scaling);

/*
 * Returns the findings that most runs of `side` have, and whose rule nearly all runs of `other`
 * pass.
 */
Findings findings_only_in(Pool *pool, const ComparedSide *side, const ComparedSide *other);

#endif
