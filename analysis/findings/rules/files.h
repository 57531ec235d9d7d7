/* The parts of the rules io-time and small-io that use a log of files (analysis/io/io_log.h). */
#ifndef ANALYSIS_FINDINGS_RULES_FILES_H
#define ANALYSIS_FINDINGS_RULES_FILES_H

#include "analysis/findings/rules/rule.h"

/* Tells whether the run has a log of files with any I/O in it. */
bool has_logged_io(Run *run);

/* Applies io-time to that log. Returns the finding, or NULL if the rule did not fire. */
Finding *logged_io_time(RuleContext *context);

void logged_small_io(RuleContext *context);

#endif
