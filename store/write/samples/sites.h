/*
 * The instructions of the user's own code that were sampled, or that called what was. They are not
 * stored: ingest/binary/ looks them up in the executables, and so finds the time of lines and
 * loops.
 */
#ifndef STORE_WRITE_SAMPLES_SITES_H
#define STORE_WRITE_SAMPLES_SITES_H

#include "base/intern.h"
#include "store/write/samples/weight_map.h"

/* Where in its function a frame is. */
typedef struct {
    uint32_t offset; /* plus 1; 0 if it is not known */
    uint32_t start;  /* the site_start() of the function's first address */
} FramePlace;

/*
 * An address within its page. It is the same in memory and in the file, whichever of the two a
 * profiler prints, and it tells apart the functions to which the profiler gives one name.
 */
static inline uint32_t site_start(uint64_t address)
{
    return (uint32_t)(address % 4096);
}

typedef struct {
    uint32_t function; /* its id in the store */
    uint32_t start;    /* see site_start() */
    uint32_t offset;   /* of a byte of the instruction */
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
    LIST(Site) leaves;   /* where samples fell */
    WeightMap by_thread; /* keyed by thread and place in `leaves`, plus 1 */
    LIST(SiteStack) stacks;
    size_t stack_bytes;
    bool lacks_stacks;  /* There were too many, so `stacks` is incomplete. */
    bool lacks_threads; /* Likewise: some weight stands under thread 0. */
    LIST(Site) scratch;
} Sites;

Sites sites_new(Pool *pool);

/* Adds a sample of the sites in `scratch`. `is_leaf` says whether it fell on the first of them. */
void sites_add(Sites *sites, uint32_t thread, bool is_leaf, double weight);

#endif
