/* Merges the call stacks of two sets of runs into one tree, matching frames by function name. */
#ifndef ANALYSIS_COMPARE_STACK_CHANGES_H
#define ANALYSIS_COMPARE_STACK_CHANGES_H

#include "analysis/compare/changes.h"

typedef struct {
    Changes frames;       /* each followed by its callees; seconds with those, of all threads */
    LIST(int) depths;     /* by frame, from 0 */
    double before, after; /* of everything */
} StackChanges;

/* Up to `limit` of the widest frames; none unless every run has timed stacks. It is the pool's. */
StackChanges stack_changes_between(Pool *pool, Runs base, Runs other, size_t limit);

/*
 * Tells for each frame whether its change mostly comes from time that moved to or from another
 * stack, in the frame itself or in its callees. The pool owns the result.
 */
bool *stack_moved_frames(Pool *pool, const StackChanges *changes);

#endif
