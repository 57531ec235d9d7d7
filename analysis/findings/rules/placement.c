#include "analysis/findings/rules/placement.h"

#include "analysis/run_store.h"

/* Regrouping is tried only if this share of all bytes goes to each rank's few main peers. */
#define SPARSE 0.8

typedef struct {
    size_t peer;
    double bytes;
} Edge;

typedef struct {
    LIST(Edge) edges; /* the traffic in both directions */
    size_t group;     /* numbered from 1; 0 until the rank has a group */
    double pull;      /* the bytes that it exchanges with the group being filled */
} Vertex;

typedef struct {
    Pool *pool;
    Vertex *vertices; /* in the order of the balance's ranks */
    size_t count;
    double bytes;
    LIST(size_t) frontier; /* the vertices that have any pull */
} Graph;

static void load(Graph *graph, Run *run, const Balance *balance)
{
    EACH_ROW (row, run->store, "SELECT rank, peer, sent_bytes FROM neighbour WHERE source = ?",
              VALUES(NUMBER(balance->source->id))) {
        size_t a = balance_find_rank(balance, query_number(&row, 0));
        size_t b = balance_find_rank(balance, query_number(&row, 1));
        double bytes = query_number(&row, 2);
        if (a == NOT_FOUND || b == NOT_FOUND)
            continue;
        PUSH(graph->pool, graph->vertices[a].edges, (Edge){b, bytes});
        PUSH(graph->pool, graph->vertices[b].edges, (Edge){a, bytes});
        graph->bytes += bytes;
    }
}

static double share_between_groups(const Graph *graph)
{
    double bytes = 0;
    for (size_t i = 0; i < graph->count; i++)
        EACH (edge, graph->vertices[i].edges)
            if (graph->vertices[edge->peer].group != graph->vertices[i].group)
                bytes += edge->bytes;
    return ratio(bytes / 2, graph->bytes);
}

static void join(Graph *graph, size_t vertex, size_t group)
{
    graph->vertices[vertex].group = group;
    EACH (edge, graph->vertices[vertex].edges) {
        Vertex *peer = &graph->vertices[edge->peer];
        if (peer->group || !(edge->bytes > 0))
            continue;
        if (!(peer->pull > 0))
            PUSH(graph->pool, graph->frontier, edge->peer);
        peer->pull += edge->bytes;
    }
}

/*
 * Returns the free vertex with most pull, or NOT_FOUND. In a tie, the one that was found first
 * wins, which keeps a group compact.
 */
static size_t most_pulled(const Graph *graph)
{
    size_t best = NOT_FOUND;
    EACH (vertex, graph->frontier)
        if (!graph->vertices[*vertex].group &&
            (best == NOT_FOUND || graph->vertices[*vertex].pull > graph->vertices[best].pull))
            best = *vertex;
    return best;
}

static void regroup(Graph *graph, size_t group_size)
{
    for (size_t i = 0; i < graph->count; i++)
        graph->vertices[i].group = 0;
    for (size_t placed = 0, seed = 0; placed < graph->count; placed++) {
        if (placed % group_size == 0) {
            EACH (vertex, graph->frontier)
                graph->vertices[*vertex].pull = 0;
            graph->frontier.count = 0;
        }
        while (graph->vertices[seed].group)
            seed++;
        size_t next = most_pulled(graph);
        join(graph, next == NOT_FOUND ? seed : next, 1 + placed / group_size);
    }
}

Placement placement_of(Run *run, const Balance *balance)
{
    const Rank *ranks = balance->ranks.items;
    Graph graph = {pool_new(), .count = balance->ranks.count};
    Placement result = {MISSING, MISSING, graph.count > 1 && ranks[0].node != ranks[1].node};
    graph.vertices = NEW_ARRAY(graph.pool, Vertex, graph.count);
    size_t group_size = 0;
    for (size_t i = 0; i < graph.count; i++) {
        graph.vertices[i].group = (size_t)ranks[i].node;
        group_size += ranks[i].node == ranks[0].node;
    }
    load(&graph, run, balance);
    if (group_size > 1 && graph.bytes >= SPARSE * metric_value(run, METRIC_MATRIX_BYTES_SENT)) {
        result.off_node = share_between_groups(&graph);
        regroup(&graph, group_size);
        result.regrouped = share_between_groups(&graph);
    }
    pool_free(graph.pool);
    return result;
}
