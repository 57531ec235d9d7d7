#include "store/write/samples/sites.h"

enum { STACK_BYTE_LIMIT = 32 << 20, STACK_OVERHEAD = 64, THREAD_ENTRY_LIMIT = 1 << 21 };

Sites sites_new(Pool *pool)
{
    return (Sites){.pool = pool, .leaf_keys = {pool}, .stack_keys = {pool}, .by_thread = {pool}};
}

static void add_leaf(Sites *sites, uint32_t thread, Site site, double weight)
{
    size_t leaf = intern(&sites->leaf_keys, KEY(site));
    if (leaf == sites->leaves.count)
        PUSH(sites->pool, sites->leaves, site);
    sites->lacks_threads |= sites->by_thread.count >= THREAD_ENTRY_LIMIT;
    weight_map_add(&sites->by_thread,
                   key_pair(sites->lacks_threads ? 0 : thread, (uint32_t)leaf + 1),
                   (Amount){.weight = weight});
}

static void add_stack(Sites *sites, double weight)
{
    Span key = {(const char *)sites->scratch.items, sites->scratch.count * sizeof(Site)};
    size_t stack = intern(&sites->stack_keys, key);
    if (stack == sites->stacks.count) {
        const void *copy = sites->stack_keys.keys.items[stack].at;
        PUSH(sites->pool, sites->stacks, (SiteStack){.sites = copy, .depth = sites->scratch.count});
        sites->stack_bytes += key.length + STACK_OVERHEAD;
        sites->lacks_stacks = sites->stack_bytes > STACK_BYTE_LIMIT;
    }
    sites->stacks.items[stack].weight += weight;
}

void sites_add(Sites *sites, uint32_t thread, bool is_leaf, double weight)
{
    if (is_leaf)
        add_leaf(sites, thread, sites->scratch.items[0], weight);
    if (sites->scratch.count && !sites->lacks_stacks)
        add_stack(sites, weight);
}
