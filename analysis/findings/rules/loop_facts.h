/*
 * Findings about loops whose instructions were read from the executable. No model tells what such a
 * loop could gain, so a finding states facts, and its seconds are the time in its loops. It is only
 * a note, unless it has a specific cause and an experiment that would remove that cause.
 *
 * The check_ and fire_ functions here are parts of the rule that is being applied. They fire that
 * rule, or record what it needs.
 */
#ifndef ANALYSIS_FINDINGS_RULES_LOOP_FACTS_H
#define ANALYSIS_FINDINGS_RULES_LOOP_FACTS_H

#include "analysis/findings/rules/rule.h"

/*
 * Makes a source of loops or object files the basis of the rule, with the run's length as that
 * source has it.
 */
void check_against_code(RuleContext *context, const Source *source);

/* Returns a loop's self time, in the same unit as the context's `whole`. */
double loop_time(const RuleContext *context, const Loop *loop);

bool is_fortran(const Loop *loop);

void check_scalar_loops(RuleContext *context, const Loops *loops);
void check_narrow_loops(RuleContext *context, const Loops *loops);
void check_strided_loops(RuleContext *context, const Loops *loops);

/* Fires on loops that only the compiler flags keep scalar, and returns whether it did. */
bool fire_on_idle_vectoriser(RuleContext *context, const Loops *loops);

#endif
