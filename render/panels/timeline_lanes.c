/* The activity of each rank or thread over time. If there are many, neighbours share a lane. */
#include "render/panels/timeline_lanes.h"

#include "analysis/time/notable.h"
#include "base/order.h"
#include "base/text.h"
#include "render/blocks/lanes.h"
#include "render/format.h"

enum {
    LANE_LIMIT = 24,
    GROUP_LIMIT = 16,
    ASKED_LIMIT = 32,
    NAME_LIMIT = 32,
    THREAD_ID_LIMIT = 1 << 22,
};

typedef LIST(const Place *) Members;

typedef struct {
    const Place *first, *last;
    size_t members;
    const char *reason; /* the key of the sentence that says why it has a lane of its own */
    Track track;
} Lane;

typedef struct {
    Page *page;
    const Timeline *timeline;
    const Places *places;
    Members members;
    size_t columns, thread_limit;
    Lane lanes[GROUP_LIMIT + LANE_LIMIT + ASKED_LIMIT];
    size_t count;
    ThreadTracks *tracks; /* indexed by thread id */
} Plan;

size_t columns_for(const Timeline *timeline, double samples, size_t span)
{
    double most = fmin(COLUMN_LIMIT, ceil((double)timeline->slices / (double)span));
    return (size_t)fmax(fmin(samples / COLUMN_SAMPLES, most), 1);
}

const char *column_title(Page *page, double seconds, size_t column, size_t columns)
{
    double width = seconds / (double)columns;
    const char *from = format_cell(page->pool, UNIT_SECONDS, width * (double)column, seconds);
    const char *to = format_cell(page->pool, UNIT_SECONDS, width * (double)(column + 1), seconds);
    return pool_printf(page->pool, "%s\u2013%s s", from, to);
}

static const char *place_title(Page *page, const Place *place)
{
    const Place *process = place->level == PLACE_THREAD ? place->parent : place;
    const char *name = place->level == PLACE_THREAD ? place->name : place->parts.items[0]->name;
    Message title = {
        place->level == PLACE_THREAD ? "lane.thread" : "lane.process",
        {{"rank", UNIT_TEXT,
          TEXT(process->is_rank ? format_bare(page->pool, UNIT_ID, process->number) : NULL)},
         {"id", UNIT_TEXT, TEXT(format_bare(page->pool, UNIT_ID, place->number))},
         {"name", UNIT_TEXT, TEXT(name ? format_name(page->pool, name, NAME_LIMIT) : NULL)}}};
    return words_text(page->words, &title);
}

static const char *lane_title(Page *page, const Lane *lane)
{
    Message title = {lane->members > 1 ? "lane.group"
                     : lane->reason    ? lane->reason
                                       : "head.plain",
                     {{"it", UNIT_TEXT, TEXT(place_title(page, lane->first))},
                      {"last", UNIT_TEXT, TEXT(place_title(page, lane->last))},
                      {"count", UNIT_COUNT, NUMBER(lane->members)}}};
    return words_text(page->words, &title);
}

static void follow(Plan *plan, const Place *place, Track *track)
{
    EACH (part, place->parts)
        follow(plan, *part, track);
    if (place->level != PLACE_THREAD || (size_t)place->id >= plan->thread_limit)
        return;
    Track **tracks = plan->tracks[place->id].tracks;
    tracks[tracks[0] != NULL] = track;
}

static void plan_lane(Plan *plan, const Place *const *members, size_t count, const char *reason)
{
    for (size_t i = 0; reason && i < plan->count; i++)
        if (plan->lanes[i].first == members[0])
            return;
    Lane *lane = &plan->lanes[plan->count++];
    *lane = (Lane){members[0], members[count - 1], count, reason,
                   track_new(plan->page->pool, plan->columns)};
    for (size_t i = 0; i < count; i++)
        follow(plan, members[i], &lane->track);
}

static bool is_asked_for(const ReportOptions *options, const Place *place)
{
    bool is_thread = place->level == PLACE_THREAD;
    EACH (number, options->threads)
        if (is_thread && (double)*number == place->number)
            return true;
    EACH (number, options->ranks)
        if (!is_thread && place->is_rank && (double)*number == place->number)
            return true;
    return false;
}

static void plan_notable(Plan *plan)
{
    EACH (member, plan->members)
        if (plan->count < ASKED_LIMIT && is_asked_for(plan->page->options, *member))
            plan_lane(plan, member, 1, "head.plain");
    Notables notables = notable_places(plan->page->pool, plan->places);
    EACH (notable, notables)
        if (notable->place->level == plan->members.items[0]->level)
            plan_lane(plan, &notable->place, 1,
                      notable->reason ? pool_printf(plan->page->pool, "lane.%s", notable->reason)
                                      : "head.plain");
}

static void plan_lanes(Plan *plan)
{
    size_t count = plan->members.count;
    size_t each = count <= LANE_LIMIT ? 1 : (count + GROUP_LIMIT - 1) / GROUP_LIMIT;
    double samples = 0;
    EACH (member, plan->members)
        samples = fmax(samples, (*member)->samples);
    plan->columns = columns_for(plan->timeline, 2 * samples, plan->timeline->thread_span);
    EACH (thread, plan->places->threads)
        if ((size_t)(*thread)->id >= plan->thread_limit && (size_t)(*thread)->id < THREAD_ID_LIMIT)
            plan->thread_limit = (size_t)(*thread)->id + 1;
    plan->tracks = NEW_ARRAY(plan->page->pool, ThreadTracks, plan->thread_limit);
    if (each > 1)
        plan_notable(plan);
    for (size_t first = 0; first < count; first += each)
        plan_lane(plan, plan->members.items + first, count - first < each ? count - first : each,
                  NULL);
    timeline_fill_tracks(plan->page->run, plan->timeline, plan->columns, plan->tracks,
                         plan->thread_limit);
}

/*
 * Returns the weight of one member in a busy column. It is the 95th percentile, because the busiest
 * columns have an extra sample by chance.
 */
static double busy_weight(const Plan *plan)
{
    LIST(double) weights = {0};
    for (const Lane *lane = plan->lanes; lane < plan->lanes + plan->count; lane++)
        for (size_t column = 0; column < plan->columns; column++) {
            double weight = 0;
            for (Category category = 0; category < CATEGORY_COUNT; category++)
                weight += lane->track.weights[category][column];
            if (weight > 0)
                PUSH(plan->page->pool, weights, weight / (double)lane->members);
        }
    if (!weights.count)
        return MISSING;
    sort_rising(weights.items, weights.count);
    return weights.items[weights.count * 19 / 20];
}

/* A lane is at least one whole thread high, so that time off the CPU shows as empty room in it. */
static double round_threads(double threads, bool is_one_thread)
{
    return known(threads) && (is_one_thread || threads < 1) ? 1 : round(threads);
}

static void draw_lanes(Plan *plan, Node *parent, const char *title)
{
    Page *page = plan->page;
    const Timeline *timeline = plan->timeline;
    plan_lanes(plan);
    double one_thread = timeline->seconds / (double)plan->columns / timeline->seconds_per_weight;
    double busy = busy_weight(plan);
    double threads =
        round_threads(busy / one_thread, plan->members.items[0]->level == PLACE_THREAD);
    double full = known_or(threads * one_thread, busy);
    Text tips = text_new(page->pool);
    for (size_t column = 0; column < plan->columns; column++)
        text_join(&tips, "\n", column_title(page, timeline->seconds, column, plan->columns));
    Lanes lanes = add_lanes(page, parent, title, timeline->seconds, tips.data);
    lanes.is_roomy = plan->count <= NOTABLE_LIMIT;
    for (const Lane *lane = plan->lanes; lane < plan->lanes + plan->count; lane++) {
        LaneArea areas[CATEGORY_COUNT];
        for (Category category = 0; category < CATEGORY_COUNT; category++)
            areas[category] = (LaneArea){category_name(category), category_name(category),
                                         lane->track.weights[category]};
        lanes_add_areas(&lanes, lane_title(page, lane), areas, CATEGORY_COUNT, plan->columns,
                        full * (double)lane->members);
    }
    lanes_finish(&lanes);
    add_note(page, parent, (Message){"lanes.scale", {{"threads", UNIT_COUNT, NUMBER(threads)}}});
}

void add_thread_lanes(Page *page, const Timeline *timeline)
{
    const Places *places = places_sampled(page->run, timeline->source);
    if (!places || places->threads.count < 2)
        return;
    Plan processes = {page, timeline, places}, threads = processes;
    EACH (node, places->run.parts)
        EACH (process, (*node)->parts) {
            if ((*process)->parts.count)
                PUSH(page->pool, processes.members, *process);
            EACH (thread, (*process)->parts)
                PUSH(page->pool, threads.members, *thread);
        }
    const char *title = metric_value(page->run, METRIC_RANKS) > 1 ? "By rank" : "By process";
    Node *panel = add_panel(page, "lanes", "Who Ran When", WIDE, timeline->source);
    if (processes.members.count > 1 && threads.members.count > processes.members.count) {
        Node *views = add_views(panel, "lanes");
        draw_lanes(&processes, add_keyed_view(views, "process", title), title);
        draw_lanes(&threads, add_keyed_view(views, "thread", "By thread"), "By thread");
    } else if (processes.members.count > 1) {
        draw_lanes(&processes, panel, title);
    } else if (threads.members.count) {
        draw_lanes(&threads, panel, "By thread");
    }
}
