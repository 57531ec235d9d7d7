/* Explains why a worker is confined to too few CPUs, if its CPU affinity was recorded. */
#ifndef ANALYSIS_FINDINGS_RULES_BINDING_H
#define ANALYSIS_FINDINGS_RULES_BINDING_H

#include "analysis/findings/rules/rule.h"

/*
 * Adds the evidence `bound`, which lists the CPUs on which the worker may run. It also adds the
 * flag `confined` if the process was started with that affinity, or else `setting`, the environment
 * variable by which its threads bound themselves. It adds nothing for a worker that may use the
 * whole node.
 */
void add_binding(Run *run, Finding *finding, const Worker *worker);

#endif
