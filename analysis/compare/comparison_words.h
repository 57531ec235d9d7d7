/* Chooses the sentences that describe a comparison. The pool owns the text in the messages. */
#ifndef ANALYSIS_COMPARE_COMPARISON_WORDS_H
#define ANALYSIS_COMPARE_COMPARISON_WORDS_H

#include "analysis/compare/comparison.h"

/* The verdict on any side but the base: "new is 24 % faster (13 to 33 %), mostly in spmv." */
Message side_verdict(Pool *pool, const Comparison *comparison, const ComparedSide *side);

/* Says how far the verdict can be trusted, and how many runs would settle it. */
Message side_evidence(Pool *pool, const Comparison *comparison, const ComparedSide *side);

/* Says only how many runs would settle the verdict. The message has no key if it is settled. */
Message side_next_step(Pool *pool, const Comparison *comparison, const ComparedSide *side);

/* The verdict on three sides or more. It names the fastest only if that beats all the others. */
Message sides_ranking(Pool *pool, const Comparison *comparison);

/* The words that open the list of a side's main changes, and one entry of it: "spmv (+1.2 s)". */
Message main_changes_opening(const ComparedSide *side);
Message main_change_message(const Change *change);

Message library_change_message(const ComparedSide *side, const LibraryChange *change);

/* These say which size to use, why larger sizes are worse, and how well Amdahl's law fits. */
Message scaling_verdict(const Scaling *scaling);
Message scaling_cause(const Scaling *scaling);
Message scaling_fit(const Scaling *scaling);

/*
 * Explains why the efficiencies of the largest size differ. The message has no key if they agree.
 */
Message scaling_efficiencies(const Scaling *scaling);

/*
 * If the side's main changes are all work, returns a wait that changed more than the largest of
 * them. Otherwise, or if there is no such wait, returns NULL.
 */
const Change *larger_wait(const ComparedSide *side);

#endif
