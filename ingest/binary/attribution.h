/* Shares out the samples among the instructions and loops of a listing. It lives in its pool. */
#ifndef INGEST_BINARY_ATTRIBUTION_H
#define INGEST_BINARY_ATTRIBUTION_H

#include "ingest/binary/loop_nest.h"
#include "store/write/samples/sampled_code.h"
#include "store/write/samples/thread_spread.h"

typedef struct {
    double self;      /* without its inner loops */
    double total;     /* with them */
    double inclusive; /* with the functions that it calls too */
    ThreadSpread threads;
    const SiteStack *last_stack; /* that was added to `inclusive` */
} LoopWeights;

typedef struct {
    LoopNest nest;
    uint32_t function; /* its id in the store; 0 if no sample is in it or below it */
    double self;
    double *weights;    /* by instruction */
    LoopWeights *loops; /* as in the nest */
} WeighedRoutine;

/* The samples at one site. */
typedef struct {
    const WeighedRoutine *routine;
    uint32_t offset;
    double weight;
} WeighedSite;

typedef struct {
    LIST(WeighedRoutine) routines; /* as in the listing */
    LIST(WeighedSite) sites;
    SampleScale scale;
    bool has_callees; /* If not, the inclusive weights mean nothing. */
} Attribution;

/* The samples must be finished. This takes their sites' weights by thread. */
Attribution attribute_samples(Pool *pool, const Listing *listing, Samples *samples);

/* The machine loop of a source loop that has most weight. */
size_t hottest_copy(const WeighedRoutine *routine, size_t loop);

#endif
