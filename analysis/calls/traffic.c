#include "analysis/calls/traffic.h"

#include "analysis/run_store.h"
#include "base/text.h"

const MetricSpec traffic_metrics[] = {
    {{"matrix_bytes_sent", "Sent Point to Point", UNIT_BYTES,
      "The bytes of all point-to-point messages, from the ranks that logged their peers."},
     "SELECT (SELECT total(sent_bytes) FROM traffic WHERE source = ?1) FROM measure"
     " WHERE source = ?1 AND key = 'ranks_with_peers' AND value > 0"},
    {{NULL}},
};

const TableSpec traffic_table = {
    .name = "traffic",
    .help = "point-to-point traffic between ranks, or above 128 ranks between groups of them",
    .columns =
        (const Column[]){
            {"rank", "First rank", UNIT_RANK},
            {"peer", "First peer", UNIT_RANK},
            {"sent_bytes", "Sent", UNIT_BYTES},
            {"received_bytes", "Received", UNIT_BYTES},
            {"seconds", "Time", UNIT_SECONDS},
            {NULL},
        },
    .needs = "traffic",
    .sql =
        "SELECT bin * value, peer_bin * value, sum(sent_bytes), sum(received_bytes), sum(seconds)"
        " FROM traffic AS t JOIN measure AS m ON m.source = ?1 AND key = 'ranks_per_bin'"
        " WHERE t.source = ?1"
        " AND region IN (SELECT part FROM region_part WHERE source = ?1 AND region = ?2)"
        " GROUP BY bin, peer_bin ORDER BY bin, peer_bin",
    .is_large = true,
};

static void fill_senders(Table *table)
{
    /* A rank that logged no events appears only as a peer, so what it sent is not known. */
    table_fill_ranked(table,
                      "SELECT rank, sent_bytes * logged, sent_messages * logged, peers * logged,"
                      " inbound_bytes, inbound_messages FROM (SELECT *, CASE WHEN peers > 0"
                      "  OR rank IN (SELECT rank FROM process"
                      "   WHERE source = ?1 AND tool_entries NOT NULL)"
                      "  THEN 1 END AS logged FROM rank_traffic WHERE source = ?1) ORDER BY rank",
                      "sent_bytes");
}

const TableSpec senders_table = {
    .name = "senders",
    .help = "what each rank sent point to point, and what was sent to it",
    .columns =
        (const Column[]){
            {"rank", "Rank", UNIT_RANK},
            {"sent_bytes", "Sent", UNIT_BYTES, NULL, FOLD_SUM},
            {"sent_messages", "Messages", UNIT_COUNT, NULL, FOLD_SUM},
            {"peers", "Peers", UNIT_COUNT, "The number of ranks that it sent messages to."},
            {"inbound_bytes", "Sent to it", UNIT_BYTES, NULL, FOLD_SUM},
            {"inbound_messages", "Messages to it", UNIT_COUNT, NULL, FOLD_SUM},
            {NULL},
        },
    .needs = "rank_traffic",
    .fill = fill_senders,
    .is_large = true,
};

/* This join gives each event once for the whole job, and once for each region that holds it. */
#define EVENTS_BY_REGION                                                         \
    " FROM region_part AS part"                                                  \
    " LEFT JOIN region ON region.source = ?1 AND region.id = part.region"        \
    " JOIN event ON event.source = ?1 AND event.region = part.part"              \
    " JOIN call ON call.source = ?1 AND call.id = event.call AND family = 'mpi'" \
    " JOIN process ON process.source = ?1 AND process.id = event.process WHERE part.source = ?1"

#define REGION_NAME "ifnull(region.name, 'ipm_global')"

const TableSpec map_data_table = {
    .name = "map_data",
    .help = "bytes and messages between each rank and each peer below it, as IPM's map_data.txt",
    .columns =
        (const Column[]){
            {"region", "Region", UNIT_TEXT},
            {"irank", "Rank", UNIT_RANK},
            {"jrank", "Peer", UNIT_RANK},
            {"data_tot", "Total", UNIT_BYTES},
            {"data_tx", "Sent", UNIT_BYTES},
            {"data_rx", "Received", UNIT_BYTES},
            {"nmsg_tx", "Messages sent", UNIT_COUNT},
            {"nmsg_rx", "Messages received", UNIT_COUNT},
            {NULL},
        },
    .needs = "event",
    .sql = "SELECT " REGION_NAME ", rank, peer, total(1.0 * bytes * calls) AS data,"
           " total(1.0 * bytes * calls * (role = 'send')), total(1.0 * bytes * calls * (role <> "
           "'send')),"
           " total(calls * (role = 'send')), total(calls * (role <> 'send'))" EVENTS_BY_REGION
           " AND role IN ('send', 'receive') AND peer <= rank"
           " GROUP BY part.region, rank, peer HAVING data > 0 ORDER BY part.region, rank, peer",
    .is_large = true,
    .line = "_ _ _ _ _ _ _ _",
};

const TableSpec map_calls_table = {
    .name = "map_calls",
    .help = "every logged MPI event, as IPM's map_calls.txt",
    .columns =
        (const Column[]){
            {"region", "Region", UNIT_TEXT},
            {"irank", "Rank", UNIT_RANK},
            {"jrank", "Peer", UNIT_RANK},
            {"call", "Call", UNIT_CODE},
            {"size", "Buffer size", UNIT_BYTES},
            {"ncalls", "Calls", UNIT_COUNT},
            {"total", "Total time", UNIT_SECONDS},
            {"min", "Min time", UNIT_DURATION},
            {"max", "Max time", UNIT_DURATION},
            {NULL},
        },
    .needs = "event",
    .sql = "SELECT " REGION_NAME ", rank, peer, call.name, bytes, calls, seconds, min_seconds,"
           " max_seconds FROM event"
           " CROSS JOIN call ON call.source = ?1 AND call.id = event.call AND family = 'mpi'"
           " CROSS JOIN process ON process.source = ?1 AND process.id = event.process"
           " LEFT JOIN region ON region.source = ?1 AND region.id = event.region"
           " WHERE event.source = ?1 ORDER BY event.id",
    .is_large = true,
    .line = "_ _ _ _ _ _ _ _ _",
};

typedef struct {
    double rank, peers, sent_to, received_from;
    Text list;
} Adjacency;

static void end_rank(Table *table, Adjacency *row)
{
    if (row->peers > 0)
        table_add(table, VALUES(NUMBER(row->rank), NUMBER(row->peers), NUMBER(row->sent_to),
                                NUMBER(row->received_from), TEXT(row->list.data)));
    text_clear(&row->list);
    *row = (Adjacency){.list = row->list};
}

static void fill_adjacency(Table *table)
{
    Adjacency adjacency = {.list = text_new(table->run->pool)};
    EACH_ROW (row, table->run->store,
              "SELECT rank, peer, max(role = 'send'), max(role = 'receive')" EVENTS_BY_REGION
              " AND part.region = 0 AND role IN ('send', 'receive') AND peer NOT NULL"
              " GROUP BY rank, peer ORDER BY rank, peer",
              VALUES(NUMBER(table->source->id))) {
        if (query_number(&row, 0) != adjacency.rank)
            end_rank(table, &adjacency);
        adjacency.rank = query_number(&row, 0);
        adjacency.peers++;
        adjacency.sent_to += query_number(&row, 2);
        adjacency.received_from += query_number(&row, 3);
        text_join(&adjacency.list, " ", query_text(&row, 1));
    }
    end_rank(table, &adjacency);
}

const TableSpec map_adjacency_table = {
    .name = "map_adjacency",
    .help = "each rank's peers, as IPM's map_adjacency.txt",
    .columns =
        (const Column[]){
            {"irank", "Rank", UNIT_RANK},
            {"peers", "Peers", UNIT_COUNT},
            {"peers_sent_to", "Sent to", UNIT_COUNT},
            {"peers_received_from", "Received from", UNIT_COUNT},
            {"list", "List of peers", UNIT_TEXT},
            {NULL},
        },
    .needs = "event",
    .fill = fill_adjacency,
    .is_large = true,
    .line = "_ : _ _ _ : *",
};
