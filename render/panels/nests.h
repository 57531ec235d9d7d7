/*
 * The loops that stand at one level of a tree. An outer loop may be sampled in one run and not in
 * the next, and the loops inside it must still meet theirs. So beside other runs, a loop holds its
 * inner loops only if it does in all of them. If not, it stands beside them with its own time.
 */
#ifndef RENDER_PANELS_NESTS_H
#define RENDER_PANELS_NESTS_H

#include "analysis/code/loops.h"
#include "render/page.h"

typedef struct {
    const Loop *loop;
    double percent, seconds;
    bool is_alone; /* it has inner loops, which these figures leave out */
} Branch;

typedef LIST(Branch) Branches;

/* By falling time, in the page's pool. */
Branches branches_of(Page *page, LoopList loops);

#endif
