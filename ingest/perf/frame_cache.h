/*
 * Nearly every line of a caller in `perf script` has been seen before. This parses each only once,
 * and numbers its frame in the samples.
 */
#ifndef INGEST_PERF_FRAME_CACHE_H
#define INGEST_PERF_FRAME_CACHE_H

#include "ingest/perf/script_line.h"

/* A frame of the call chain being read. */
typedef struct {
    uint32_t number; /* in the samples */
    uint32_t line;   /* its place among the cache's lines, from 1; 0 if it is not there */
    bool is_inlined;
} Link;

typedef struct {
    Pool *pool;
    Samples *samples;
    Interner texts;
    LIST(FrameLine) lines;
    LIST(Link) links; /* by text */
    size_t bytes;
} FrameCache;

/* End it with frame_cache_free(). */
FrameCache frame_cache_new(Samples *samples);
void frame_cache_free(FrameCache *cache);

/* Empties a cache that has grown large, after which no earlier link may be used. */
void frame_cache_trim(FrameCache *cache);

/* `hash` is the text's hash_bytes(). NULL if it is no frame. Valid until the next call. */
const Link *frame_cache_find(FrameCache *cache, Span text, uint64_t hash);

#endif
