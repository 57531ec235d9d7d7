/* The differential flame graph: the stacks of one side, coloured by how they differ. */
#include <limits.h>

#include "analysis/compare/stack_changes.h"
#include "render/blocks/flame.h"
#include "render/panels/comparison.h"

#define LARGE_CHANGE 0.5 /* of the longer of a frame's two times */

#define TRACE 0.1 /* of it: less than this is as good as absent */

enum { FRAME_LIMIT = 500, SIDE_LIMIT = 4 };

static const FlameKey keys[] = {
    {"faster", "Half the time or less"},  {"faster-pale", "Less time"},
    {"noise-pale", "Noise, or small"},    {"slower-pale", "More time"},
    {"slower", "Twice the time or more"},
};

static const FlameKey moved = {"moved", "Moved between stacks or threads"};

static bool is_one_sided(const Change *change)
{
    return fmin(change->before, change->after) < TRACE * fmax(change->before, change->after);
}

/* The change in a function's time over all its stacks. Recursion counts once. */
static double net_change(const StackChanges *changes, const char *name)
{
    double net = 0;
    int inside = INT_MAX; /* the depth of the frame that was counted last, while below it */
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
    return remaining < (is_one_sided(change) ? 1 - TRACE : LARGE_CHANGE);
}

/* By frame: whether it has moved, or changed mostly because frames below it have. */
static bool *moved_frames(Pool *pool, const StackChanges *changes)
{
    const Change *all = changes->frames.all.items;
    const int *depths = changes->depths.items;
    size_t count = changes->frames.all.count;
    bool *is_moved = NEW_ARRAY(pool, bool, count);
    for (size_t frame = count; frame-- > 0;) {
        double carried = 0;
        for (size_t i = frame + 1; i < count && depths[i] > depths[frame]; i++)
            carried += depths[i] == depths[frame] + 1 && is_moved[i] ? all[i].change : 0;
        is_moved[frame] =
            has_moved(changes, &all[frame]) || carried / all[frame].change > LARGE_CHANGE;
    }
    return is_moved;
}

static const char *colour_of(const Change *change, bool is_moved)
{
    int steps = fabs(change->change) >= LARGE_CHANGE * fmax(change->before, change->after) ? 2 : 1;
    if (change->evidence < EVIDENCE_OBSERVED)
        steps = 0;
    else if (is_moved)
        return moved.colour;
    return keys[change->change > 0 ? 2 + steps : 2 - steps].colour;
}

static void add_graph(Page *page, Node *views, const StackChanges *changes,
                      const ComparedSide *side, const ComparedSide *shape)
{
    Message title = {
        shape == side ? "flame.after" : "flame.before",
        {{"side", UNIT_TEXT, TEXT(side->label)}, {"base", UNIT_TEXT, TEXT(shape->label)}}};
    Flame flame = {page, shape->label, shape == side ? changes->after : changes->before};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        PUSH(page->pool, flame.legend, keys[i]);
    PUSH(page->pool, flame.legend, moved);
    const bool *is_moved = moved_frames(page->pool, changes);
    for (size_t i = 0; i < changes->frames.all.count; i++) {
        const Change *change = &changes->frames.all.items[i];
        double seconds = shape == side ? change->after : change->before;
        Message detail = {"flame.change",
                          {{"before", UNIT_DURATION, NUMBER(change->before)},
                           {"after", UNIT_DURATION, NUMBER(change->after)}}};
        if (seconds > 0)
            PUSH(page->pool, flame.frames,
                 (FlameFrame){changes->depths.items[i], change->item.name, seconds,
                              colour_of(change, is_moved[i]), words_text(page->words, &detail)});
    }
    flame_draw(&flame, add_view(views, words_text(page->words, &title)));
}

void add_stack_changes(Page *page, const Comparison *comparison)
{
    const ComparedSide *base = comparison->sides.items;
    Node *views = NULL;
    for (size_t i = 1; i < comparison->sides.count && i <= SIDE_LIMIT; i++) {
        const ComparedSide *side = &comparison->sides.items[i];
        StackChanges changes =
            stack_changes_between(page->pool, base->ordinary, side->ordinary, FRAME_LIMIT);
        if (!changes.frames.all.count)
            continue;
        if (!views)
            views = add_views(add_panel(page, "changed-stacks", "By call stack", WIDE, NULL), NULL);
        add_graph(page, views, &changes, side, side);
        add_graph(page, views, &changes, side, base);
    }
    if (views && comparison->sides.count > SIDE_LIMIT + 1)
        add_note(page, views->parent,
                 (Message){"flame.limit", {{"limit", UNIT_COUNT, NUMBER(SIDE_LIMIT)}}});
}
