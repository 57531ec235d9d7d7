/*
 * Findings about loops whose instructions were read from the executable. No model tells what such
 * a loop could gain, so a finding states facts, and its seconds are the time in its loops. It is a
 * note unless it has a specific cause, and an experiment that would remove it.
 *
 * Each function here is a part of the rule being tried, and fires it or says what it needs.
 */
#ifndef ANALYSIS_FINDINGS_RULES_LOOP_FACTS_H
#define ANALYSIS_FINDINGS_RULES_LOOP_FACTS_H

#include "analysis/findings/rules/rule.h"

/* Measures against the length that a source of loops or objects gives the run. */
void check_against_code(RuleContext *context, const Source *source);

/* A loop's own time, in the unit of the context's whole. */
double loop_time(const RuleContext *context, const Loop *loop);

bool is_fortran(const Loop *loop);

void check_scalar_loops(RuleContext *context, const Loops *loops);
void check_narrow_loops(RuleContext *context, const Loops *loops);
void check_strided_loops(RuleContext *context, const Loops *loops);

/* Loops that only the compiler's flags keep scalar. Says whether it fired. */
bool fire_on_idle_vectoriser(RuleContext *context, const Loops *loops);

#endif
