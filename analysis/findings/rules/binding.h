/* What confines a worker to too few CPUs, where its affinity was recorded. */
#ifndef ANALYSIS_FINDINGS_RULES_BINDING_H
#define ANALYSIS_FINDINGS_RULES_BINDING_H

#include "analysis/findings/rules/rule.h"

/*
 * Adds the evidence `bound`, the CPUs on which the worker may run, and one of these: `confined`, if
 * its process was started so; or `setting`, the variable by which its threads bound themselves.
 * It adds nothing for a worker that may use the whole node.
 */
void add_binding(Run *run, Finding *finding, const Worker *worker);

#endif
