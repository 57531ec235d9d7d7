#include "store/write/traffic.h"

typedef struct {
    int64_t region, bin, peer_bin;
    double sent, received, seconds;
} Cell;

typedef struct {
    int64_t rank;
    double sent_bytes, sent_messages, peers, inbound_bytes, inbound_messages;
    size_t flow; /* 1 + the index of its flow in `flows`, or 0 if it has none */
} RankTotal;

typedef struct {
    size_t peer; /* an index into `ranks` */
    double bytes, messages;
} Flow;

struct Traffic {
    Writer *writer;
    int64_t ranks_per_bin;
    Interner cell_keys, rank_keys;
    LIST(Cell) cells;
    LIST(RankTotal) ranks;
    LIST(Flow) flows; /* what the current rank sent */
    Batch neighbours;
};

Traffic *traffic_new(Writer *writer, int64_t ranks)
{
    Traffic *traffic = NEW(writer->pool, Traffic);
    traffic->writer = writer;
    traffic->ranks_per_bin = ranks > TRAFFIC_BINS ? (ranks + TRAFFIC_BINS - 1) / TRAFFIC_BINS : 1;
    traffic->cell_keys = traffic->rank_keys = (Interner){writer->pool};
    traffic->neighbours = batch_new(writer, "neighbour(rank, peer, sent_bytes)");
    return traffic;
}

static Cell *cell_of(Traffic *traffic, int64_t region, int64_t rank, int64_t peer)
{
    const int64_t key[] = {region, rank / traffic->ranks_per_bin, peer / traffic->ranks_per_bin};
    size_t number = intern(&traffic->cell_keys, KEY(key));
    if (number == traffic->cells.count)
        PUSH(traffic->writer->pool, traffic->cells, (Cell){key[0], key[1], key[2]});
    return &traffic->cells.items[number];
}

static size_t index_of(Traffic *traffic, int64_t rank)
{
    size_t number = intern(&traffic->rank_keys, KEY(rank));
    if (number == traffic->ranks.count)
        PUSH(traffic->writer->pool, traffic->ranks, (RankTotal){rank});
    return number;
}

static Flow *flow_to(Traffic *traffic, int64_t peer)
{
    size_t index = index_of(traffic, peer);
    RankTotal *total = &traffic->ranks.items[index];
    if (!total->flow) {
        PUSH(traffic->writer->pool, traffic->flows, (Flow){index});
        total->flow = traffic->flows.count;
    }
    return &traffic->flows.items[total->flow - 1];
}

void traffic_add(Traffic *traffic, int64_t rank, CallRole role, const Event *event)
{
    double bytes = event->bytes * event->calls;
    if ((role != ROLE_SEND && role != ROLE_RECEIVE) || !known(event->peer) || !known(bytes))
        return;
    Cell *cell = cell_of(traffic, event->region, rank, (int64_t)event->peer);
    cell->seconds += known_or(event->seconds, 0);
    if (role == ROLE_RECEIVE) {
        cell->received += bytes;
        return;
    }
    cell->sent += bytes;
    Flow *flow = flow_to(traffic, (int64_t)event->peer);
    flow->bytes += bytes;
    flow->messages += event->calls;
}

static int by_falling_bytes(const void *left, const void *right)
{
    const Flow *a = left, *b = right;
    return a->bytes != b->bytes ? COMPARE(b->bytes, a->bytes) : COMPARE(a->peer, b->peer);
}

void traffic_end_rank(Traffic *traffic, int64_t rank)
{
    if (!traffic->flows.count)
        return;
    size_t index = index_of(traffic, rank);
    RankTotal *own = &traffic->ranks.items[index];
    SORT(traffic->flows, by_falling_bytes);
    EACH (flow, traffic->flows) {
        RankTotal *peer = &traffic->ranks.items[flow->peer];
        peer->flow = 0;
        peer->inbound_bytes += flow->bytes;
        peer->inbound_messages += flow->messages;
        own->sent_bytes += flow->bytes;
        own->sent_messages += flow->messages;
        if (++own->peers <= TRAFFIC_NEIGHBOURS)
            BATCH_PUT(&traffic->neighbours, (double)rank, (double)peer->rank, flow->bytes);
    }
    traffic->flows.count = 0;
}

void traffic_finish(Traffic *traffic)
{
    Writer *writer = traffic->writer;
    Batch cells =
        batch_new(writer, "traffic(region, bin, peer_bin, sent_bytes, received_bytes, seconds)");
    Batch ranks = batch_new(writer, "rank_traffic(rank, sent_bytes, sent_messages, peers,"
                                    " inbound_bytes, inbound_messages)");
    EACH (cell, traffic->cells)
        BATCH_PUT(&cells, (double)cell->region, (double)cell->bin, (double)cell->peer_bin,
                  cell->sent, cell->received, cell->seconds);
    EACH (total, traffic->ranks)
        BATCH_PUT(&ranks, (double)total->rank, total->sent_bytes, total->sent_messages,
                  total->peers, total->inbound_bytes, total->inbound_messages);
    batch_flush(&cells);
    batch_flush(&ranks);
    batch_flush(&traffic->neighbours);
    if (traffic->cells.count)
        writer_measure(writer, MEASURE_RANKS_PER_BIN, (double)traffic->ranks_per_bin);
}
