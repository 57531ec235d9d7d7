/*
 * Collects sites. A site is an instruction of the user's own code that was sampled, or that called
 * the code that was sampled. Sites are not stored: ingest/binary/ looks them up in the executables
 * to find the time of lines and loops.
 */
#ifndef STORE_WRITE_SAMPLES_SITES_H
#define STORE_WRITE_SAMPLES_SITES_H

#include "base/intern.h"
#include "store/write/samples/weight_map.h"

/* Locates a frame within its function. */
typedef struct {
    uint32_t offset; /* the offset plus 1; 0 if it is not known */
    uint32_t start;  /* the site_start() of the function's first address */
} FramePlace;

/*
 * Reduces an address to its position within its page. That position is the same in memory and in
 * the file, so it does not matter which address a profiler prints. It tells apart functions to
 * which the profiler gives the same name.
 */
static inline uint32_t site_start(uint64_t address)
{
    return (uint32_t)(address % 4096);
}

typedef struct {
    uint32_t function; /* its id in the store */
    uint32_t start;    /* see site_start() */
    uint32_t offset;   /* the offset of any byte of the instruction */
} Site;

/* The sites of one call stack, the innermost first. */
typedef struct {
    const Site *sites;
    size_t depth;
    double weight;
} SiteStack;

typedef struct {
    Pool *pool;
    Interner leaf_keys, stack_keys;
    LIST(Site) leaves;   /* the sites on which samples fell */
    WeightMap by_thread; /* keyed by thread, and by the index into `leaves` plus 1 */
    LIST(SiteStack) stacks;
    size_t stack_bytes;
    bool lacks_stacks;  /* There were too many stacks, so `stacks` is incomplete. */
    bool lacks_threads; /* There were too many entries, so some weight is under thread 0. */
    LIST(Site) scratch;
} Sites;

Sites sites_new(Pool *pool);

/*
 * Adds a sample whose sites are in `scratch`. `is_leaf` says whether the sample fell on the first
 * of them, rather than in code that it called.
 */
void sites_add(Sites *sites, uint32_t thread, bool is_leaf, double weight);

#endif
