/* The verdict on a job for which there is only the batch system's accounting. */
#ifndef ANALYSIS_FINDINGS_RULES_ALLOCATION_H
#define ANALYSIS_FINDINGS_RULES_ALLOCATION_H

#include "analysis/message.h"
#include "analysis/run.h"

/*
 * Applies only the rules about accounting, so it is cheap enough to call for every job of a centre.
 */
Message allocation_verdict(Run *run);

#endif
