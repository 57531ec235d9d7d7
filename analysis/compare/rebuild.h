/* What changed in the machine code between two runs: its flags, and what became of its hot loops.
 */
#ifndef ANALYSIS_COMPARE_REBUILD_H
#define ANALYSIS_COMPARE_REBUILD_H

#include "analysis/message.h"
#include "analysis/run.h"

typedef LIST(Message) Messages;

/* A sentence for each change that both runs can vouch for. `side` is the label of `after`. */
Messages rebuild_messages(Pool *pool, Run *before, Run *after, const char *side);

#endif
