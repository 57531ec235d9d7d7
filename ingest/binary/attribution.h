/* Attributes the samples to the instructions and loops of a listing. The pool owns the result. */
#ifndef INGEST_BINARY_ATTRIBUTION_H
#define INGEST_BINARY_ATTRIBUTION_H

#include "ingest/binary/loop_nest.h"
#include "store/write/samples/sampled_code.h"
#include "store/write/samples/thread_spread.h"

typedef struct {
    double self;      /* excluding inner loops */
    double total;     /* including inner loops */
    double inclusive; /* including inner loops and called functions */
    ThreadSpread threads;
    const SiteStack *last_stack; /* the stack that was last added to `inclusive` */
} LoopWeights;

typedef struct {
    LoopNest nest;
    uint32_t function; /* its id in the store; 0 if no sample is in it or below it */
    double self;
    double *weights;    /* by instruction */
    LoopWeights *loops; /* indexed like nest.loops */
} WeighedRoutine;

/* The samples at one site. */
typedef struct {
    const WeighedRoutine *routine;
    uint32_t offset;
    double weight;
} WeighedSite;

typedef struct {
    LIST(WeighedRoutine) routines; /* indexed like the listing's routines */
    LIST(WeighedSite) sites;
    SampleScale scale;
    bool has_callees; /* if false, the inclusive weights are meaningless */
} Attribution;

/* Call this after samples_finish(). It consumes the weights by thread of the samples' sites. */
Attribution attribute_samples(Pool *pool, const Listing *listing, Samples *samples);

/* Returns the machine loop with the most weight among the copies of a source loop. */
size_t hottest_copy(const WeighedRoutine *routine, size_t loop);

#endif
