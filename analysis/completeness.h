/*
 * Tells whether a run holds the whole of a job that ran to its end. The figures of an incomplete
 * run are too low, so it would look fast. Checks, comparisons and the site's trends therefore ask
 * this module first.
 */
#ifndef ANALYSIS_COMPLETENESS_H
#define ANALYSIS_COMPLETENESS_H

#include "analysis/message.h"
#include "analysis/run.h"

bool run_is_complete(Run *run);

/* Returns the warning code of the worst gap, such as "truncated", or NULL for a complete run. */
const char *run_incomplete_code(Run *run);

/* Names the first incomplete run and the reason. The message has no key if all are complete. */
Message runs_why_incomplete(Runs runs);

#endif
