/* Chooses the sentences that describe a comparison. The pool owns the text in the messages. */
#ifndef ANALYSIS_COMPARE_COMPARISON_WORDS_H
#define ANALYSIS_COMPARE_COMPARISON_WORDS_H

#include "analysis/compare/comparison.h"

/* "new is 24 % faster (13 to 33 %), mostly in spmv." Of any side but the base. */
Message side_verdict(Pool *pool, const Comparison *comparison, const ComparedSide *side);

/* How far that can be trusted, and what would settle it. */
Message side_evidence(Pool *pool, const Comparison *comparison, const ComparedSide *side);

/* Only what would settle it; no key if it is settled. */
Message side_next_step(Pool *pool, const Comparison *comparison, const ComparedSide *side);

/* The verdict on three sides or more. It names the fastest only if that beats all the others. */
Message sides_ranking(Pool *pool, const Comparison *comparison);

/* The opening of the list of a side's main changes, and one entry: "spmv (+1.2 s)". */
Message main_changes_opening(const ComparedSide *side);
Message main_change_message(const Change *change);

Message library_change_message(const ComparedSide *side, const LibraryChange *change);

/* The size to use; the reason why larger ones are worse; and what Amdahl's law makes of it. */
Message scaling_verdict(const Scaling *scaling);
Message scaling_cause(const Scaling *scaling);
Message scaling_fit(const Scaling *scaling);

/* Why the largest size has several efficiencies. It has no key if they agree. */
Message scaling_efficiencies(const Scaling *scaling);

#endif
