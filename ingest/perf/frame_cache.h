/*
 * Nearly every frame in `perf script` output has been seen before, and so have most whole stacks.
 * This cache parses each frame only once, and remembers the numbers that the Samples gave to frames
 * and stacks.
 *
 * Both are told apart by a 64-bit hash alone, because their text was read on another core, and
 * comparing it would cost a cache miss. The cache is emptied before it holds 150,000 entries, so
 * the chance that two of them share a hash is below one in a billion.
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
    uint32_t path; /* as samples_add() returned it; 0 if the stack is unknown */
    uint32_t depth;
} KnownStack;

typedef struct {
    Pool *pool;
    Samples *samples;
    IdMap links;  /* from a hash to the number and line of a Link */
    IdMap stacks; /* from a hash to a KnownStack */
    LIST(FrameLine) lines;
    size_t bytes;
} FrameCache;

/* Free the result with frame_cache_free(). */
FrameCache frame_cache_new(Samples *samples);
void frame_cache_free(FrameCache *cache);

/* Empties the cache if it has grown large. No earlier Link may be used afterwards. */
void frame_cache_trim(FrameCache *cache);

/* Returns the link for a line. Its number is 0 if the line is no frame. */
Link frame_cache_find(FrameCache *cache, Span text);

/* Returns the link for a parsed frame, whatever its address. The Link has no line. */
Link frame_cache_link(FrameCache *cache, Frame frame);

/* `hash` is that of a ScriptPiece. */
KnownStack frame_cache_find_stack(const FrameCache *cache, uint64_t hash);

/* Adds a stack that the cache lacks. */
void frame_cache_add_stack(FrameCache *cache, uint64_t hash, KnownStack stack);

/* The hash is the same for all addresses in a function. Any thread may call it. */
uint64_t frame_hash(const Frame *frame);

#endif
