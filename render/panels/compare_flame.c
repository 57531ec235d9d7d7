/* The differential flame graph: the stacks of one side, coloured by how they differ. */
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

static const FlameKey moved = {"moved", "In another stack on the other side"};

static bool is_one_sided(const Change *change)
{
    return fmin(change->before, change->after) < TRACE * fmax(change->before, change->after);
}

/* Inlining and lost frame pointers move a function to another stack, which is no change in time. */
static bool has_moved(const Changes *frames, const Change *change)
{
    double elsewhere = 0;
    EACH (other, frames->all)
        if (same(other->item.name, change->item.name))
            elsewhere += change->change > 0 ? fmax(-other->change, 0) : fmax(other->change, 0);
    return is_one_sided(change) && elsewhere > TRACE * fmax(change->before, change->after);
}

/* A caller that only one side's stacks show, above functions that both have. */
static bool is_inserted(const StackChanges *changes, size_t frame)
{
    const Change *all = changes->frames.all.items;
    const int *depths = changes->depths.items;
    double carried = 0;
    for (size_t i = frame + 1; i < changes->frames.all.count && depths[i] > depths[frame]; i++)
        if (depths[i] == depths[frame] + 1 && has_moved(&changes->frames, &all[i]))
            carried += all[i].change;
    return is_one_sided(&all[frame]) && carried / all[frame].change > LARGE_CHANGE;
}

static const char *colour_of(const StackChanges *changes, size_t frame)
{
    const Change *change = &changes->frames.all.items[frame];
    int steps = fabs(change->change) >= LARGE_CHANGE * fmax(change->before, change->after) ? 2 : 1;
    if (change->evidence < EVIDENCE_OBSERVED)
        steps = 0;
    else if (has_moved(&changes->frames, change) || is_inserted(changes, frame))
        return moved.colour;
    return keys[change->change > 0 ? 2 + steps : 2 - steps].colour;
}

static void add_graph(Page *page, Node *views, const StackChanges *changes,
                      const ComparedSide *side, const ComparedSide *shape)
{
    Phrase title = {
        shape == side ? "flame.after" : "flame.before",
        {{"side", UNIT_TEXT, TEXT(side->label)}, {"base", UNIT_TEXT, TEXT(shape->label)}}};
    Flame flame = {page, shape->label, shape == side ? changes->after : changes->before};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        PUSH(page->pool, flame.legend, keys[i]);
    PUSH(page->pool, flame.legend, moved);
    for (size_t i = 0; i < changes->frames.all.count; i++) {
        const Change *change = &changes->frames.all.items[i];
        double seconds = shape == side ? change->after : change->before;
        Phrase detail = {"flame.change",
                         {{"before", UNIT_DURATION, NUMBER(change->before)},
                          {"after", UNIT_DURATION, NUMBER(change->after)}}};
        if (seconds > 0)
            PUSH(page->pool, flame.frames,
                 (FlameFrame){changes->depths.items[i], change->item.name, seconds,
                              colour_of(changes, i), words_text(page->words, &detail)});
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
                 (Phrase){"flame.limit", {{"limit", UNIT_COUNT, NUMBER(SIDE_LIMIT)}}});
}
