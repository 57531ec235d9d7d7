#include "ingest/binary/paths.h"

#include <float.h>
#include <math.h>

/* A summary of the paths from the header to the end of one block. */
typedef struct {
    double count;
    double weight;  /* the weight of the best path */
    bool is_by_way; /* the best path passes through Search.via_loop */
    size_t before;  /* the index of the previous block on the best path */
} Ways;

typedef struct {
    Pool *pool;
    const FlowGraph *graph;
    size_t loop;
    size_t by_way_of;      /* an inner loop that paths should pass through, or NOT_FOUND */
    const double *weights; /* may be NULL */
} Search;

static bool is_better(const Ways *a, const Ways *b)
{
    if (!(b->count > 0))
        return true;
    return a->is_by_way != b->is_by_way ? a->is_by_way : a->weight > b->weight;
}

/*
 * A block with a call but no samples gets a tiny negative weight, because it typically handles an
 * error. Paths without samples then avoid it.
 */
static double weight_of(const Search *search, const Block *block)
{
    double weight = 0;
    for (size_t i = block->first; search->weights && i < block->end; i++)
        weight += search->weights[i];
    for (size_t i = block->first; !(weight > 0) && i < block->end; i++)
        if (search->graph->instructions.items[i].flow == FLOW_CALL)
            weight = -FLT_EPSILON;
    return weight;
}

static void extend(Ways *to, const Ways *from, size_t place)
{
    double count = fmin(to->count + from->count, FLT_MAX);
    if (is_better(from, to)) {
        *to = *from;
        to->before = place;
    }
    to->count = count;
}

static size_t place_of(const FlowGraph *graph, Indexes blocks, size_t block)
{
    size_t low = 0, high = blocks.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (graph->blocks.items[blocks.items[middle]].order < graph->blocks.items[block].order)
            low = middle + 1;
        else
            high = middle;
    }
    return low < blocks.count && blocks.items[low] == block ? low : NOT_FOUND;
}

/*
 * Returns the summaries for each block of the loop, followed by the one for the paths back to the
 * header. Only edges that go forward in reverse postorder are followed, so a path passes through an
 * inner loop at most once.
 */
static const Ways *find_ways(const Search *search)
{
    const FlowGraph *graph = search->graph;
    Indexes blocks = graph->loops.items[search->loop].blocks;
    Ways *ways = NEW_ARRAY(search->pool, Ways, blocks.count + 1);
    ways[0] = (Ways){.count = 1, .before = NOT_FOUND};
    for (size_t place = 0; place < blocks.count; place++) {
        const Block *block = &graph->blocks.items[blocks.items[place]];
        ways[place].weight += weight_of(search, block);
        ways[place].is_by_way |= block->loop == search->by_way_of;
        EACH (successor, block->successors) {
            size_t next = place_of(graph, blocks, *successor);
            if (ways[place].count > 0 && next != NOT_FOUND && (next == 0 || next > place))
                extend(&ways[next ? next : blocks.count], &ways[place], place);
        }
    }
    return ways;
}

/* Returns the blocks of the best path, in reverse order. */
static Indexes best_blocks(const Search *search)
{
    Indexes blocks = search->graph->loops.items[search->loop].blocks, best = {0};
    const Ways *ways = find_ways(search);
    if (ways[blocks.count].count > 0)
        for (size_t place = ways[blocks.count].before; place != NOT_FOUND;
             place = ways[place].before)
            PUSH(search->pool, best, blocks.items[place]);
    return best;
}

static void add_block(Pool *pool, Indexes *path, const Block *block)
{
    for (size_t i = block->first; i < block->end; i++)
        PUSH(pool, *path, i);
}

double count_paths(Pool *pool, const FlowGraph *graph, size_t loop)
{
    const Search search = {.pool = pool, .graph = graph, .loop = loop, .by_way_of = NOT_FOUND};
    return find_ways(&search)[graph->loops.items[loop].blocks.count].count;
}

Indexes hottest_path(Pool *pool, const FlowGraph *graph, size_t loop, const double *weights)
{
    const Search search = {pool, graph, loop, .by_way_of = NOT_FOUND, .weights = weights};
    Indexes path = {0};
    for (Indexes blocks = best_blocks(&search); blocks.count; blocks.count--)
        add_block(pool, &path, &graph->blocks.items[LAST(blocks)]);
    return path;
}

Indexes path_around(Pool *pool, const FlowGraph *graph, size_t inner, Indexes inner_path,
                    const double *weights, size_t *start)
{
    const Search search = {pool, graph, graph->loops.items[inner].parent, .by_way_of = inner,
                           .weights = weights};
    Indexes path = {0};
    *start = NOT_FOUND;
    for (Indexes blocks = best_blocks(&search); blocks.count; blocks.count--) {
        const Block *block = &graph->blocks.items[LAST(blocks)];
        if (block->loop != inner) {
            add_block(pool, &path, block);
        } else if (*start == NOT_FOUND) {
            *start = path.count;
            EACH (index, inner_path)
                PUSH(pool, path, *index);
        }
    }
    return *start == NOT_FOUND ? (Indexes){0} : path;
}
