/* What changed in the machine code between two runs: its flags, and what became of its hot loops.
 */
#ifndef ANALYSIS_COMPARE_REBUILD_H
#define ANALYSIS_COMPARE_REBUILD_H

#include "analysis/code/loops.h"
#include "analysis/message.h"

typedef LIST(Message) Messages;

/* A sentence for each change that both runs can vouch for. `side` is the label of `after`. */
Messages rebuild_messages(Pool *pool, Run *before, Run *after, const char *side);

/*
 * The loop of another build that comes from the same lines, or NULL. Builds differ in which of a
 * loop's lines have instructions, so the ranges need only overlap.
 */
const Loop *loop_counterpart(const Loops *others, const Loop *loop);

#endif
