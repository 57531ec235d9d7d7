/*
 * The differential flame graph, which shows the stacks of one side and colours them by their
 * change.
 */

#include "analysis/compare/stack_changes.h"
#include "render/blocks/flame.h"
#include "render/panels/comparison.h"

/* A change is large from this share of the longer of a frame's two times on. */
#define LARGE_CHANGE 0.5

enum { FRAME_LIMIT = 500, SIDE_LIMIT = 4 };

static const FlameKey keys[] = {
    {"faster", "Half the time or less"},  {"faster-pale", "Less time"},
    {"noise-pale", "Noise, or small"},    {"slower-pale", "More time"},
    {"slower", "Twice the time or more"},
};

static const FlameKey moved = {"moved", "Moved between stacks or threads"};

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
    const bool *is_moved = stack_moved_frames(page->pool, changes);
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
