/*
 * Detects code that was built without optimisation, from its flags or else from the code itself.
 * Each function fires the current rule if it finds such code, and returns whether it did.
 */
#ifndef ANALYSIS_FINDINGS_RULES_UNOPTIMISED_H
#define ANALYSIS_FINDINGS_RULES_UNOPTIMISED_H

#include "analysis/findings/rules/rule.h"

/* The executable records -O0, or no -O flag for a compiler whose default is -O0. */
bool fire_on_recorded_level(RuleContext *context);

/* Trivial accessors have self time, although an optimising compiler would have inlined them. */
bool fire_on_accessors(RuleContext *context);

/* The flags are not known, but the loops keep every variable on the stack. */
bool fire_on_stack_variables(RuleContext *context);

#endif
