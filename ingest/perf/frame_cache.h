/*
 * Nearly every frame in `perf script` output has been seen before. This cache parses each frame
 * only once, and remembers its number in the Samples.
 *
 * Frames are told apart by a 64-bit hash alone, because their text was read on another core, and
 * comparing it would cost a cache miss. The cache is emptied before it holds 150,000 frames, so the
 * chance that two of them share a hash is below one in a billion.
 */
#ifndef INGEST_PERF_FRAME_CACHE_H
#define INGEST_PERF_FRAME_CACHE_H

#include "base/id_map.h"
#include "ingest/perf/script_line.h"

/* A frame of the call chain being read. It fits in a register, since there are millions. */
typedef struct {
    uint32_t number;    /* its number in the Samples */
    uint32_t line : 31; /* its index among the cache's lines, from 1; 0 if it is not there */
    uint32_t is_inlined : 1;
} Link;

typedef struct {
    Pool *pool;
    Samples *samples;
    IdMap links; /* from a hash to the number and line of a Link */
    LIST(FrameLine) lines;
    size_t bytes;
} FrameCache;

/* Free the result with frame_cache_free(). */
FrameCache frame_cache_new(Samples *samples);
void frame_cache_free(FrameCache *cache);

/* Empties the cache if it has grown large. No earlier Link may be used afterwards. */
void frame_cache_trim(FrameCache *cache);

/* `hash` is the text's hash_bytes(). The link's number is 0 if the text is no frame. */
Link frame_cache_find(FrameCache *cache, Span text, uint64_t hash);

/* Like frame_cache_find(), for a parsed frame and its frame_hash(). The Link has no line. */
Link frame_cache_link(FrameCache *cache, const Frame *frame, uint64_t hash);

/* The hash is the same for all addresses in a function. Any thread may call it. */
uint64_t frame_hash(const Frame *frame);

#endif
