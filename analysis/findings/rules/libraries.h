/* Finds the thread that spends most in some kind of library code, and who calls that code. */
#ifndef ANALYSIS_FINDINGS_RULES_LIBRARIES_H
#define ANALYSIS_FINDINGS_RULES_LIBRARIES_H

#include "analysis/findings/rules/code.h"

typedef struct {
    const char *name;
    Category category;
    /* Optional, as for matches_any(). Its functions have one of these names, and none of those. */
    const char *names, *other_names, *modules;
} CodeKind;

/*
 * A finding with the time of that thread, and with the caller in the user's code if the stacks tell
 * it. Its evidence is `inside`, the hottest function of the kind; `module`, unless it is the
 * kernel; and `called`, the share that the caller has. Its seconds are missing if the run has no
 * such category.
 */
Finding blame_code(RuleContext *context, const Places *places, const CodeKind *kind);

/* Keeps the rule from passing if that share of the run could hide in libraries without symbols. */
void check_names(RuleContext *context, double share);

/* Reports such a finding if it is above the rule's threshold "share". */
void fire_if_large(RuleContext *context, Finding finding);

#endif
