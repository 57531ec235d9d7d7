/*
 * Describes what changed in the machine code between two runs: its compiler flags, and the code of
 * its hot loops.
 */
#ifndef ANALYSIS_COMPARE_REBUILD_H
#define ANALYSIS_COMPARE_REBUILD_H

#include "analysis/message.h"
#include "analysis/run.h"

typedef LIST(Message) Messages;

/*
 * Returns a message for each change that both runs have evidence of. `side` is the label of
 * `after`. The pool owns the result.
 */
Messages rebuild_messages(Pool *pool, Run *before, Run *after, const char *side);

#endif
