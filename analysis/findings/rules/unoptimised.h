/* Signs of an unoptimised build in the samples alone, where the compiler's flags are not known. */
#ifndef ANALYSIS_FINDINGS_RULES_UNOPTIMISED_H
#define ANALYSIS_FINDINGS_RULES_UNOPTIMISED_H

#include "analysis/findings/rules/rule.h"

/* Fires the rule being tried if trivial accessors have self time. Says whether it did. */
bool fire_on_accessors(RuleContext *context);

#endif
