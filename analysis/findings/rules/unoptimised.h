/*
 * Code that was built without optimisation, as its flags say or else as the code itself shows.
 * Each function fires the rule being tried if it finds such code, and says whether it did.
 */
#ifndef ANALYSIS_FINDINGS_RULES_UNOPTIMISED_H
#define ANALYSIS_FINDINGS_RULES_UNOPTIMISED_H

#include "analysis/findings/rules/rule.h"

/* The executable records -O0, or no -O where that means the same. */
bool fire_on_recorded_level(RuleContext *context);

/* Trivial accessors have self time. */
bool fire_on_accessors(RuleContext *context);

/* The flags are not known, but the loops keep every variable on the stack. */
bool fire_on_stack_variables(RuleContext *context);

#endif
