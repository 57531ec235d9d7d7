#include "ingest/binary/paths.h"

#include <float.h>
#include <math.h>

/* A summary of the paths from the header to the end of one block. */
typedef struct {
    double count;
    double weight;    /* the weight of the best path */
    bool is_via_loop; /* the best path passes through Search.via_loop */
    size_t before;    /* the index of the previous block on the best path */
} PathSummary;

typedef struct {
    Pool *pool;
    const FlowGraph *graph;
    size_t loop;
    size_t via_loop;       /* an inner loop that paths should pass through, or NOT_FOUND */
    const double *weights; /* may be NULL */
} Search;

static bool is_better(const PathSummary *a, const PathSummary *b)
{
    if (!(b->count > 0))
        return true;
    return a->is_via_loop != b->is_via_loop ? a->is_via_loop : a->weight > b->weight;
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

static void extend(PathSummary *to, const PathSummary *from, size_t index)
{
    double count = fmin(to->count + from->count, FLT_MAX);
    if (is_better(from, to)) {
        *to = *from;
        to->before = index;
    }
    to->count = count;
}

static size_t index_of(const FlowGraph *graph, Indexes blocks, size_t block)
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
static const PathSummary *summarise_paths(const Search *search)
{
    const FlowGraph *graph = search->graph;
    Indexes blocks = graph->loops.items[search->loop].blocks;
    PathSummary *summaries = NEW_ARRAY(search->pool, PathSummary, blocks.count + 1);
    summaries[0] = (PathSummary){.count = 1, .before = NOT_FOUND};
    for (size_t index = 0; index < blocks.count; index++) {
        const Block *block = &graph->blocks.items[blocks.items[index]];
        summaries[index].weight += weight_of(search, block);
        summaries[index].is_via_loop |= block->loop == search->via_loop;
        EACH (successor, block->successors) {
            size_t next = index_of(graph, blocks, *successor);
            if (summaries[index].count > 0 && next != NOT_FOUND && (next == 0 || next > index))
                extend(&summaries[next ? next : blocks.count], &summaries[index], index);
        }
    }
    return summaries;
}

/* Returns the blocks of the best path, in reverse order. */
static Indexes best_blocks(const Search *search)
{
    Indexes blocks = search->graph->loops.items[search->loop].blocks, best = {0};
    const PathSummary *summaries = summarise_paths(search);
    if (summaries[blocks.count].count > 0)
        for (size_t index = summaries[blocks.count].before; index != NOT_FOUND;
             index = summaries[index].before)
            PUSH(search->pool, best, blocks.items[index]);
    return best;
}

static void add_block(Pool *pool, Indexes *path, const Block *block)
{
    for (size_t i = block->first; i < block->end; i++)
        PUSH(pool, *path, i);
}

double count_paths(Pool *pool, const FlowGraph *graph, size_t loop)
{
    const Search search = {.pool = pool, .graph = graph, .loop = loop, .via_loop = NOT_FOUND};
    return summarise_paths(&search)[graph->loops.items[loop].blocks.count].count;
}

Indexes hottest_path(Pool *pool, const FlowGraph *graph, size_t loop, const double *weights)
{
    const Search search = {pool, graph, loop, .via_loop = NOT_FOUND, .weights = weights};
    Indexes path = {0};
    for (Indexes blocks = best_blocks(&search); blocks.count; blocks.count--)
        add_block(pool, &path, &graph->blocks.items[LAST(blocks)]);
    return path;
}

Indexes path_around(Pool *pool, const FlowGraph *graph, size_t inner, Indexes inner_path,
                    const double *weights, size_t *start)
{
    const Search search = {pool, graph, graph->loops.items[inner].parent, .via_loop = inner,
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
