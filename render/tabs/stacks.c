/*
 * The Call stacks tab: flame graphs of the run and of its notable ranks or threads, and the call
 * trees.
 */
#include "analysis/compare/common_tree.h"
#include "analysis/source_notes.h"
#include "analysis/time/notable.h"
#include "render/blocks/flame.h"
#include "render/format.h"
#include "render/panels/call_trees.h"
#include "render/tabs/pages.h"

static const TreeLimits run_flame = {1000, 128}, part_flame = {250, 128};
static const TreeLimits run_tree = {150, 40, 0.0025}, part_functions = {8, 1, 0.0025};

#define NOTABLE_PERCENT 10 /* A note appears if this share of the stacks has only one frame. */

static const char *detail_of(Page *page, const Stacks *stacks, const CallNode *node)
{
    Message detail = {
        "stacks.frame",
        {{"seconds", UNIT_SECONDS, NUMBER(node->total * stacks->seconds_per_weight)},
         {"elapsed", UNIT_ID,
          NUMBER(source_notes(page->run, stacks->source)->times_are_elapsed ? 1 : MISSING)},
         {"module", UNIT_TEXT, TEXT(node->function->module)},
         {"inlined", UNIT_ID, NUMBER(node->is_inlined ? 1 : MISSING)}}};
    const char *text = words_text(page->words, &detail);
    return text[0] ? text : NULL;
}

static void add_flame(Page *page, Node *parent, const Stacks *stacks, CallTree tree,
                      const char *title, bool is_cut)
{
    Flame flame = {page, title, tree.whole, .is_cut = is_cut};
    for (Category category = 0; category < CATEGORY_COUNT; category++)
        PUSH(page->pool, flame.legend,
             (FlameKey){category_name(category), category_name(category)});
    EACH (node, tree.nodes)
        PUSH(page->pool, flame.frames,
             (FlameFrame){node->depth, node->function->name, node->total,
                          category_name(node->category), detail_of(page, stacks, node)});
    flame_draw(&flame, parent);
}

/* Returns the share of the samples whose stack is drawn only in part. */
static double undrawn_percent(CallTree tree)
{
    double drawn = 0;
    EACH (node, tree.nodes)
        drawn += node->self;
    return 100 * (1 - ratio(drawn, tree.whole));
}

static void draw_flame(Page *page, Node *parent, const Stacks *stacks, const double *weights,
                       TreeLimits limits, const char *title)
{
    CallTree tree = top_down_tree(page->pool, stacks, weights, limits);
    bool is_cut = undrawn_percent(tree) >= 0.05;
    add_flame(page, parent, stacks, tree, title, is_cut);
    if (is_cut)
        add_note(page, parent,
                 (Message){"stacks.undrawn",
                           {{"share", UNIT_PERCENT, NUMBER(undrawn_percent(tree))},
                            {"count", UNIT_COUNT, NUMBER(tree.nodes.count)}}});
}

static const char *title_of(Page *page, Notable notable)
{
    const Place *place = notable.place;
    bool is_thread = place->level == PLACE_THREAD;
    const char *reason =
        notable.reason ? pool_printf(page->pool, "stacks.%s", notable.reason) : NULL;
    Message title = {
        is_thread ? "stacks.thread" : "stacks.rank",
        {{"number", UNIT_ID, NUMBER(place->number)},
         {"main", UNIT_ID, NUMBER(place->is_main ? 1 : MISSING)},
         {"rank", UNIT_ID, NUMBER(place->parent->is_rank ? place->parent->number : MISSING)},
         {"reason", UNIT_TEXT, TEXT(words_text(page->words, &(Message){reason}))}}};
    return words_text(page->words, &title);
}

static void draw_part(Page *page, Node *views, const Stacks *stacks, Notable notable)
{
    const Place *place = notable.place;
    LIST(int64_t) threads = {0};
    if (place->level == PLACE_THREAD)
        PUSH(page->pool, threads, place->id);
    EACH (thread, place->parts)
        PUSH(page->pool, threads, (*thread)->id);
    double *weights = stack_weights(page->run, page->pool, stacks, threads.items, threads.count);
    Node *view = add_view(views, title_of(page, notable));
    const char *title = title_of(page, (Notable){place});
    if (place->name)
        title = pool_printf(page->pool, "%s: %s", title, place->name);
    draw_flame(page, view, stacks, weights, part_flame, title);
    add_bottom_up(page, view, stacks, bottom_up_tree(page->pool, stacks, weights, part_functions));
    pool_release(weights);
}

/* Adds the rank or the threads with that number to the list, and returns whether there are any. */
static bool add_asked(Page *page, Notables *parts, const Places *places, PlaceLevel level,
                      int64_t number)
{
    bool exists = false;
    EACH (thread, places->threads) {
        const Place *place = level == PLACE_THREAD ? *thread : (*thread)->parent;
        if (place->number != (double)number || (level == PLACE_PROCESS && !place->is_rank))
            continue;
        bool is_listed = false;
        EACH (part, *parts)
            is_listed |= part->place == place;
        if (!is_listed)
            PUSH(page->pool, *parts, (Notable){place});
        exists = true;
    }
    return exists;
}

static Notables parts_to_draw(Page *page, Node *panel, const Stacks *stacks)
{
    const Places *places = places_sampled(page->run, stacks->source);
    if (!places)
        return (Notables){0};
    Notables parts = notable_places(page->pool, places);
    if (parts.count && parts.items[0].reason)
        add_note(page, panel, (Message){"stacks.chosen"});
    EACH (rank, page->options->ranks)
        if (!add_asked(page, &parts, places, PLACE_PROCESS, *rank))
            add_missing(page, panel,
                        (Message){"stacks.no-rank", {{"rank", UNIT_ID, NUMBER(*rank)}}});
    EACH (tid, page->options->threads)
        if (!add_asked(page, &parts, places, PLACE_THREAD, *tid))
            add_missing(page, panel,
                        (Message){"stacks.no-thread", {{"tid", UNIT_ID, NUMBER(*tid)}}});
    return parts;
}

static void draw_flames(Page *page, const Stacks *stacks)
{
    Node *panel = add_panel(page, "flame-graph", "Flame Graph", WIDE, stacks->source);
    Node *views = add_views(panel, NULL);
    Notables parts = parts_to_draw(page, panel, stacks);
    const char *title = words_text(page->words, &(Message){"stacks.whole"});
    draw_flame(page, add_keyed_view(views, "", title), stacks, stacks->weights, run_flame, title);
    EACH (part, parts)
        draw_part(page, views, stacks, *part);
    if (parts.count && source_notes(page->run, stacks->source)->paths_are_folded)
        add_note(page, panel, (Message){"stacks.folded"});
    double lone = metric_in(page->run, stacks->source, METRIC_ONE_FRAME_PERCENT);
    if (lone > NOTABLE_PERCENT)
        add_missing(page, panel, (Message){"stacks.lone", {{"share", UNIT_PERCENT, NUMBER(lone)}}});
}

static void draw(Page *page)
{
    const Stacks *stacks = stacks_of(page->run);
    if (!stacks)
        return;
    draw_flames(page, stacks);
    add_top_down(page, add_panel(page, "calls-down", "Top-Down", WIDE, stacks->source), stacks,
                 common_call_tree(page->pool, page->run, page->runs, TREE_TOP_DOWN, &run_tree));
    add_bottom_up(page, add_panel(page, "calls-up", "Bottom-Up", WIDE, stacks->source), stacks,
                  common_call_tree(page->pool, page->run, page->runs, TREE_BOTTOM_UP, &run_tree));
}

const PageSpec stacks_page = {"stacks", "Call stacks", draw};
