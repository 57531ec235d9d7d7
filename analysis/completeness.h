/*
 * Whether a run holds the whole of a job that ran to its end. Figures from an incomplete run are
 * too low, so it would look fast. Checks, comparisons and the site's trends all ask here first.
 */
#ifndef ANALYSIS_COMPLETENESS_H
#define ANALYSIS_COMPLETENESS_H

#include "analysis/message.h"
#include "analysis/run.h"

bool run_is_complete(Run *run);

/* The code of the worst reason's warning, such as "truncated"; NULL if the run is complete. */
const char *run_incomplete_code(Run *run);

/* A sentence that names the first incomplete run and the reason. It has no key if there is none. */
Message runs_why_incomplete(Runs runs);

#endif
