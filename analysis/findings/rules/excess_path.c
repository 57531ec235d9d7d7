#include "analysis/findings/rules/excess_path.h"

#include "analysis/code/names.h"

#define MOST 0.6 /* A call path is named if it holds this share of the excess. */

static void add_worker(const Stacks *stacks, const Worker *worker, ActivitySet activities,
                       double *seconds)
{
    EACH (time, worker->code)
        if (time->frame && activity_is(time->activity, activities))
            seconds[time->frame - stacks->frames.items] += time->seconds;
}

/*
 * Returns the culprit's excess in each frame, with callees. The root's includes the time that has
 * no call path.
 */
static const double *excess_by_frame(Pool *pool, const Stacks *stacks, const Imbalance *imbalance)
{
    double *own = NEW_ARRAY(pool, double, stacks->frames.count);
    double *others = NEW_ARRAY(pool, double, stacks->frames.count);
    double peers = 0, peer_seconds = 0;
    add_worker(stacks, imbalance->culprit, imbalance->activities, own);
    EACH (peer, imbalance->peers) {
        if (*peer == imbalance->culprit)
            continue;
        add_worker(stacks, *peer, imbalance->activities, others);
        peer_seconds += code_seconds((*peer)->code, imbalance->activities);
        peers++;
    }
    double whole =
        code_seconds(imbalance->culprit->code, imbalance->activities) - peer_seconds / peers;
    for (size_t i = 0; i < stacks->frames.count; i++) {
        bool is_skipped = imbalance->skips_own_code && others[i] == 0;
        whole -= is_skipped ? own[i] : 0;
        own[i] = is_skipped ? 0 : own[i] - others[i] / peers;
    }
    double *totals = stack_totals(pool, stacks, own);
    totals[0] = whole;
    return totals;
}

/*
 * Descends to the child with the largest excess, for as long as that holds most of the whole
 * excess.
 */
static const StackFrame *deepest_with_most(Pool *pool, const Stacks *stacks, const double *excess)
{
    size_t *largest = NEW_ARRAY(pool, size_t, stacks->frames.count), at = 0;
    for (size_t i = 1; i < stacks->frames.count; i++) {
        size_t *child = &largest[stacks->frames.items[i].parent];
        *child = !*child || excess[i] > excess[*child] ? i : *child;
    }
    while (excess[0] > 0 && largest[at] && excess[largest[at]] > MOST * excess[0])
        at = largest[at];
    return &stacks->frames.items[at];
}

void blame_excess_path(Run *run, const Imbalance *imbalance, Finding *finding)
{
    const Account *account = imbalance->account;
    const Stacks *stacks = account->places && account->places->are_from_paths
                               ? functions_in(run, account->source)->stacks
                               : NULL;
    if (!stacks || !imbalance->culprit || imbalance->peers.count < 2)
        return;
    Pool *pool = pool_new();
    const StackFrame *frame =
        deepest_with_most(pool, stacks, excess_by_frame(pool, stacks, imbalance))->routine;
    pool_free(pool);
    if (!frame || !has_name(run, frame->function))
        return;
    /*
     * Everything runs under the main program, so naming it says nothing unless it is blamed
     * already.
     */
    bool is_blamed = finding->at.function == frame->function;
    if (!is_blamed && (name_has(run, frame->function->name, NAME_ENTRY_POINT) ||
                       (finding->at.function && !imbalance->replaces_function)))
        return;
    const StackFrame *caller = frame->outer_routine, *outer = caller ? caller->outer_routine : NULL;
    finding->at.function = frame->function;
    finding_add(finding, FLAG_ARG("arises", true));
    finding_add(finding, CODE_ARG("caller", caller ? caller->function->name : NULL));
    finding_add(finding, CODE_ARG("outer_caller", outer ? outer->function->name : NULL));
}
