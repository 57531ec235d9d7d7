/* Merges the call stacks of two sets of runs into one tree, matching frames by function name. */
#ifndef ANALYSIS_COMPARE_STACK_CHANGES_H
#define ANALYSIS_COMPARE_STACK_CHANGES_H

#include "analysis/compare/changes.h"

typedef struct {
    /*
     * Each frame is followed by its callees. Its seconds include them, and are summed over all
     * threads.
     */
    Changes frames;

    LIST(int) depths;     /* the depth of each frame, from 0 */
    double before, after; /* the total seconds of each side */
} StackChanges;

/*
 * Returns up to `limit` of the widest frames. There are none unless every run has call stacks with
 * times. The pool owns the result.
 */
StackChanges stack_changes_between(Pool *pool, Runs base, Runs other, size_t limit);

/*
 * Tells for each frame whether its change mostly comes from time that moved to or from another
 * stack, in the frame itself or in its callees. The pool owns the result.
 */
bool *stack_moved_frames(Pool *pool, const StackChanges *changes);

#endif
