#include "analysis/compare/stack_changes.h"

#include <limits.h>

#include "analysis/code/stacks.h"
#include "analysis/compare/code_match.h"
#include "analysis/compare/coverage.h"
#include "analysis/statistics.h"

#define LEAST_SHARE 0.005 /* A call path is included if it has this share of at least one run. */

/* A frame is as good as absent on a side that has less than this share of the other's time. */
#define TRACE_SHARE 0.1
#define MOST 0.5

typedef struct {
    ComparedItem item;
    double widest; /* its largest share of any run */
    LIST(size_t) callees;
} Path;

typedef struct {
    Pool *pool;
    Runs runs;
    Interner names, keys;
    LIST(Path) paths; /* Indexed by the numbers of `keys`. The first path is the root. */
} Overlay;

static size_t add_path(Overlay *overlay, size_t caller, const char *name, Span key)
{
    size_t number = intern(&overlay->keys, key);
    if (number < overlay->paths.count)
        return number;
    double *values = NEW_ARRAY(overlay->pool, double, overlay->runs.count);
    PUSH(overlay->pool, overlay->paths, (Path){{name, .values = values}});
    if (number)
        PUSH(overlay->pool, overlay->paths.items[caller].callees, number);
    return number;
}

/* Returns the number of a path, or NOT_FOUND if it does not exist and `may_make` is false. */
static size_t path_of(Overlay *overlay, size_t caller, const Function *function, bool may_make)
{
    const char *name = function_source_name(overlay->pool, function);
    const size_t key[] = {caller, intern(&overlay->names, span_of(name))};
    return may_make ? add_path(overlay, caller, name, KEY(key))
                    : intern_find(&overlay->keys, KEY(key));
}

/*
 * Returns each frame's total weight. The kernel's samples are left out unless every run has them.
 */
static const double *comparable_totals(const Overlay *overlay, const Stacks *stacks)
{
    if (!common_coverage(overlay->runs).only_some_lack_kernel)
        return stacks->totals;
    double *weights = NEW_ARRAY(overlay->pool, double, stacks->frames.count);
    for (size_t i = 1; i < stacks->frames.count; i++)
        weights[i] = stacks->frames.items[i].function->is_kernel ? 0 : stacks->weights[i];
    return stack_totals(overlay->pool, stacks, weights);
}

/*
 * Adds one run to the merged tree. The first pass over all runs creates the paths. The second pass
 * adds the times, so a path that is wide in one run also gets its small time in the others.
 */
static void lay_over(Overlay *overlay, size_t run, bool is_first_pass)
{
    const Stacks *stacks = stacks_of(overlay->runs.items[run]);
    const double *totals = comparable_totals(overlay, stacks);
    size_t *paths = NEW_ARRAY(overlay->pool, size_t, stacks->frames.count);
    for (size_t i = 0; i < stacks->frames.count; i++) {
        const StackFrame *frame = &stacks->frames.items[i];
        double share = ratio(totals[i], totals[0]);
        if (paths[frame->parent] == NOT_FOUND || (is_first_pass && !(share >= LEAST_SHARE)))
            paths[i] = NOT_FOUND;
        else if (i)
            paths[i] = path_of(overlay, paths[frame->parent], frame->function, is_first_pass);
        if (paths[i] == NOT_FOUND || is_first_pass)
            continue;
        Path *path = &overlay->paths.items[paths[i]];
        path->item.values[run] += totals[i] * stacks->seconds_per_weight;
        path->widest = fmax(path->widest, share);
    }
    pool_release(paths);
}

/* Returns the width that paths must exceed for at most `limit` of them to remain. */
static double least_width(const Overlay *overlay, size_t limit)
{
    Numbers widths = {0};
    EACH (path, overlay->paths)
        PUSH(overlay->pool, widths, path->widest);
    sort_for_median(widths.items, widths.count);
    return widths.count > limit ? widths.items[widths.count - limit - 1] : 0;
}

static void list_callees(const Overlay *overlay, const Path *caller, int depth, double least,
                         MatchedItems *matched, StackChanges *result)
{
    EACH (number, caller->callees) {
        const Path *path = &overlay->paths.items[*number];
        if (path->widest <= least)
            continue;
        PUSH(overlay->pool, matched->items, path->item);
        PUSH(overlay->pool, result->depths, depth);
        list_callees(overlay, path, depth + 1, least, matched, result);
    }
}

StackChanges stack_changes_between(Pool *pool, Runs base, Runs other, size_t limit)
{
    Overlay overlay = {pool, runs_joined(pool, base, other), {pool}, {pool}};
    MatchedItems matched = {.quanta = NEW_ARRAY(pool, double, overlay.runs.count)};
    for (size_t run = 0; run < overlay.runs.count; run++) {
        const Stacks *stacks = stacks_of(overlay.runs.items[run]);
        if (!stacks || !known(stacks->seconds_per_weight))
            return (StackChanges){0};
        matched.quanta[run] = sample_seconds(overlay.runs.items[run], stacks->source);
    }
    add_path(&overlay, 0, "", span_of("root"));
    for (size_t run = 0; run < overlay.runs.count; run++)
        lay_over(&overlay, run, true);
    for (size_t run = 0; run < overlay.runs.count; run++)
        lay_over(&overlay, run, false);
    const Path *root = overlay.paths.items;
    StackChanges result = {.before = item_mean(&root->item, 0, base.count),
                           .after = item_mean(&root->item, base.count, other.count)};
    list_callees(&overlay, root, 0, least_width(&overlay, limit), &matched, &result);
    result.frames = changes_of(pool, &matched, ITEM_FUNCTION, base.count, other.count,
                               fmax(result.before, result.after));
    return result;
}

static bool is_one_sided(const Change *change)
{
    return fmin(change->before, change->after) < TRACE_SHARE * fmax(change->before, change->after);
}

/* Returns the change in a function's time over all its stacks. Recursive calls count once. */
static double net_change(const StackChanges *changes, const char *name)
{
    double net = 0;
    int inside = INT_MAX; /* While inside a frame that was counted, this is that frame's depth. */
    for (size_t i = 0; i < changes->frames.all.count; i++) {
        if (changes->depths.items[i] > inside)
            continue;
        bool is_it = same(changes->frames.all.items[i].item.name, name);
        inside = is_it ? changes->depths.items[i] : INT_MAX;
        net += is_it ? changes->frames.all.items[i].change : 0;
    }
    return net;
}

/*
 * Inlining, lost frame pointers and work that goes to other threads all move a function to another
 * stack. What it gains in one stack and loses in another is no change in its time.
 */
static bool has_moved(const StackChanges *changes, const Change *change)
{
    double remaining = net_change(changes, change->item.name) / change->change;
    return remaining < (is_one_sided(change) ? 1 - TRACE_SHARE : MOST);
}

bool *stack_moved_frames(Pool *pool, const StackChanges *changes)
{
    const Change *all = changes->frames.all.items;
    const int *depths = changes->depths.items;
    size_t count = changes->frames.all.count;
    bool *is_moved = NEW_ARRAY(pool, bool, count);
    for (size_t frame = count; frame-- > 0;) {
        double carried = 0;
        for (size_t i = frame + 1; i < count && depths[i] > depths[frame]; i++)
            carried += depths[i] == depths[frame] + 1 && is_moved[i] ? all[i].change : 0;
        is_moved[frame] = has_moved(changes, &all[frame]) || carried / all[frame].change > MOST;
    }
    return is_moved;
}
