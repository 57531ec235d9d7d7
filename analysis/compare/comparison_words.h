/* Chooses the sentences that describe a comparison. The pool owns the text in the phrases. */
#ifndef ANALYSIS_COMPARE_COMPARISON_WORDS_H
#define ANALYSIS_COMPARE_COMPARISON_WORDS_H

#include "analysis/compare/comparison.h"

/* "new is 24 % faster (13 to 33 %), mostly in spmv." Of any side but the base. */
Phrase side_verdict(Pool *pool, const Comparison *comparison, const ComparedSide *side);

/* How far that can be trusted, and what would settle it. */
Phrase side_evidence(Pool *pool, const Comparison *comparison, const ComparedSide *side);

/* Only what would settle it; no key if it is settled. */
Phrase side_prospect(Pool *pool, const Comparison *comparison, const ComparedSide *side);

/* The opening of the list of a side's main changes, and one entry: "spmv (+1.2 s)". */
Phrase main_changes_opening(const ComparedSide *side);
Phrase main_change_phrase(const Change *change);

Phrase library_change_phrase(const ComparedSide *side, const LibraryChange *change);

/* The size to use; the reason why larger ones are worse; and what Amdahl's law makes of it. */
Phrase scaling_verdict(const Scaling *scaling);
Phrase scaling_cause(const Scaling *scaling);
Phrase scaling_fit(const Scaling *scaling);

/* Why the largest size has several efficiencies. It has no key if they agree. */
Phrase scaling_efficiencies(const Scaling *scaling);

#endif
