#include "render/panels/nests.h"

#include "analysis/code/identity.h"

static bool are_alike(Pool *pool, const Loop *a, const Loop *b)
{
    if (!a->location || !b->location)
        return a->number == b->number;
    return same(loop_identity(pool, a->location), loop_identity(pool, b->location));
}

/* A run that has no loop of that function has nothing to pair, and does not count against it. */
static bool has_nest(Pool *pool, const Loops *loops, const Loop *outer)
{
    bool has_function = false;
    EACH (loop, loops->all) {
        if (!same(loop->function_name, outer->function_name))
            continue;
        if (loop->inner.count && are_alike(pool, loop, outer))
            return true;
        has_function = true;
    }
    return !has_function;
}

static bool nests_in_all_runs(Page *page, const Loop *outer)
{
    if (!page->options->comparison)
        return true;
    Pool *scratch = pool_new();
    bool nests = true;
    EACH (side, page->options->comparison->sides) {
        const Loops *loops =
            side->typical && side->typical != page->run ? loops_of(side->typical) : NULL;
        nests = nests && (!loops || has_nest(scratch, loops, outer));
    }
    pool_free(scratch);
    return nests;
}

static void add_branches(Page *page, Branches *branches, LoopList loops)
{
    enum { MOST_TRIED = 50 }; /* further loops end up in the row for the rest */
    EACH (item, loops) {
        const Loop *loop = *item;
        if (!loop->inner.count || branches->count > MOST_TRIED || nests_in_all_runs(page, loop)) {
            PUSH(page->pool, *branches, (Branch){loop, loop->total_percent, loop->total_seconds});
            continue;
        }
        PUSH(page->pool, *branches, (Branch){loop, loop->self_percent, loop->self_seconds, true});
        add_branches(page, branches, loop->inner);
    }
}

static int by_falling_time(const void *left, const void *right)
{
    const Branch *a = left, *b = right;
    int order = COMPARE(known_or(b->percent, -1), known_or(a->percent, -1));
    return order ? order : COMPARE(a->loop, b->loop);
}

Branches branches_of(Page *page, LoopList loops)
{
    Branches branches = {0};
    add_branches(page, &branches, loops);
    SORT(branches, by_falling_time);
    return branches;
}
