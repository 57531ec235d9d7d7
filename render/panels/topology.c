#include "render/panels/topology.h"

#include "analysis/calls/traffic.h"
#include "analysis/source_notes.h"
#include "analysis/time/job.h"
#include "render/blocks/grid.h"
#include "render/blocks/heatmap.h"
#include "render/panels/regions.h"

enum { RUN_SIDE = 128, REGION_SIDE = 64, REGION_CELLS = 1100, SENDER_LIMIT = 14 };

typedef struct {
    const char *key, *view, *title;
    Unit unit;
    const char *keys[2]; /* the columns that are added up */
} Kind;

static const Kind kinds[] = {
    {"total", "Total", "Sent and received", UNIT_BYTES, {"sent_bytes", "received_bytes"}},
    {"sent", "Sent", "Sent to the peer", UNIT_BYTES, {"sent_bytes"}},
    {"received", "Received", "Received from the peer", UNIT_BYTES, {"received_bytes"}},
    {"time", "Time", "Time in those calls", UNIT_DURATION, {"seconds"}},
};

/*
 * Chooses the size and the resolution of the table's maps. A region's maps are coarser if they
 * would make the page large.
 */
static Heatmap frame_of(const Table *traffic)
{
    Heatmap map = {.ranks = known_or(metric_value(traffic->run, METRIC_RANKS), 1),
                   .ranks_per_cell = source_notes(traffic->run, traffic->source)->ranks_per_bin};
    for (size_t row = 0; row < traffic->rows.count; row++)
        map.ranks = fmax(map.ranks, 1 + fmax(table_number(traffic, row, "rank"),
                                             table_number(traffic, row, "peer")));
    bool is_heavy = traffic->scope && traffic->rows.count > REGION_CELLS;
    map.ranks_per_cell = fmax(map.ranks_per_cell, 1);
    while (map.ranks / map.ranks_per_cell > (is_heavy ? REGION_SIDE / 2 : RUN_SIDE))
        map.ranks_per_cell *= 2;
    map.side = (size_t)ceil(map.ranks / map.ranks_per_cell);
    return map;
}

static const bool *unknown_rows(Page *page, const Table *traffic, const Heatmap *map)
{
    if (!(source_notes(page->run, traffic->source)->ranks_with_peers < map->ranks))
        return NULL;
    const Table *logged = table_of(page->run, &tool_costs_table, 0);
    bool *is_unknown = NEW_ARRAY(page->pool, bool, map->side);
    for (size_t row = 0; row < map->side; row++)
        is_unknown[row] = logged->source == traffic->source;
    for (size_t i = 0; i < logged->rows.count; i++) {
        double row = table_number(logged, i, "rank") / map->ranks_per_cell;
        if (known(table_number(logged, i, "entries")) && row >= 0 && row < (double)map->side)
            is_unknown[(size_t)row] = false;
    }
    return is_unknown;
}

static void add_map(Page *page, Node *views, const Table *traffic, Heatmap map, const Kind *kind)
{
    double *values = NEW_ARRAY(page->pool, double, map.side *map.side), sum = 0;
    for (size_t row = 0; row < traffic->rows.count; row++) {
        size_t y = (size_t)(fmax(table_number(traffic, row, "rank"), 0) / map.ranks_per_cell);
        size_t x = (size_t)(fmax(table_number(traffic, row, "peer"), 0) / map.ranks_per_cell);
        for (size_t i = 0; i < COUNT_OF(kind->keys) && kind->keys[i]; i++) {
            values[y * map.side + x] += table_number(traffic, row, kind->keys[i]);
            sum += table_number(traffic, row, kind->keys[i]);
        }
    }
    map.title = kind->title;
    map.unit = kind->unit;
    map.values = values;
    if (sum > 0)
        add_heatmap(page, add_keyed_view(views, kind->key, kind->view), &map);
}

static void draw_maps(Page *page, Node *parent, int64_t region)
{
    const Table *traffic = table_of(page->run, &traffic_table, region);
    if (!traffic->rows.count)
        return;
    Heatmap map = frame_of(traffic);
    map.is_unknown = unknown_rows(page, traffic, &map);
    Node *views = add_views(parent, "traffic");
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        add_map(page, views, traffic, map, &kinds[i]);
    if (map.ranks_per_cell > 1)
        add_note(page, parent,
                 (Message){"topology.binned", {{"ranks", UNIT_COUNT, NUMBER(map.ranks_per_cell)}}});
}

static void add_senders(Page *page)
{
    Table senders = *table_of(page->run, &senders_table, 0);
    while (senders.rows.count && !known(table_number(&senders, senders.rows.count - 1, "peers")))
        senders.rows.count--;
    if (senders.rows.count)
        add_table(page, add_panel(page, "senders", "Ranks That Send Most", MINOR, senders.source),
                  &senders, SENDER_LIMIT, "rank sent_bytes* sent_messages peers");
}

void add_topology(Page *page)
{
    const Table *traffic = table_of(page->run, &traffic_table, 0);
    Metric sent = metric_of(page->run, METRIC_MATRIX_BYTES_SENT);
    if (!(table_sum(traffic, "sent_bytes") + table_sum(traffic, "received_bytes") +
              table_sum(traffic, "seconds") >
          0)) {
        if (sent.value == 0 && metric_value(page->run, METRIC_RANKS) > 1)
            add_missing(page,
                        add_panel(page, "topology", "Communication Topology", WIDE, sent.source),
                        (Message){"topology.empty"});
        return;
    }
    Node *panel = add_panel(page, "topology", "Communication Topology", MAJOR, traffic->source);
    add_by_region(page, panel, draw_maps);
    if (source_notes(page->run, traffic->source)->peers_are_local)
        add_note(page, panel, (Message){"topology.local"});
    add_senders(page);
}
