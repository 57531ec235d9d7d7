/* The verdict on a job of which there is only the batch system's accounting. */
#ifndef ANALYSIS_FINDINGS_RULES_ALLOCATION_H
#define ANALYSIS_FINDINGS_RULES_ALLOCATION_H

#include "analysis/message.h"
#include "analysis/run.h"

/* It tries only the rules about accounting, so it is cheap enough for all jobs of a centre. */
Message allocation_verdict(Run *run);

#endif
