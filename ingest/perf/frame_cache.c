#include "ingest/perf/frame_cache.h"

enum { BYTE_LIMIT = 16 << 20, ENTRY_BYTES = 128 /* about what an entry takes besides its text */ };

FrameCache frame_cache_new(Samples *samples)
{
    Pool *pool = pool_new();
    FrameCache cache = {.pool = pool, .samples = samples, .links = {pool}, .stacks = {pool}};
    PUSH(pool, cache.lines, (FrameLine){0});
    return cache;
}

void frame_cache_free(FrameCache *cache)
{
    pool_free(cache->pool);
}

void frame_cache_trim(FrameCache *cache)
{
    if (cache->bytes < BYTE_LIMIT)
        return;
    frame_cache_free(cache);
    *cache = frame_cache_new(cache->samples);
}

static uint64_t add(FrameCache *cache, uint64_t hash, Frame frame, size_t line)
{
    uint64_t link = key_pair(samples_frame(cache->samples, frame), (uint32_t)line);
    id_map_put(&cache->links, hash, link);
    cache->bytes += ENTRY_BYTES;
    return link;
}

/* Returns 0 if the text is no frame. */
static uint64_t add_text(FrameCache *cache, uint64_t hash, Span text)
{
    FrameLine line;
    if (!parse_frame_line(text, &line))
        return 0;
    text.at = span_copy(cache->pool, text);
    parse_frame_line(text, &line); /* again, to point at the copy */
    PUSH(cache->pool, cache->lines, line);
    cache->bytes += text.length;
    return add(cache, hash, line.frame, cache->lines.count - 1);
}

Link frame_cache_find(FrameCache *cache, Span text)
{
    uint64_t hash = hash_bytes(text), link = id_map_get(&cache->links, hash);
    if (!link)
        link = add_text(cache, hash, text);
    return (Link){.number = key_high(link),
                  .line = key_low(link),
                  .is_inlined = frame_is_inlined(key_high(link))};
}

Link frame_cache_link(FrameCache *cache, Frame frame)
{
    uint64_t hash = frame_hash(&frame), link = id_map_get(&cache->links, hash);
    return (Link){.number = key_high(link ? link : add(cache, hash, frame, 0))};
}

KnownStack frame_cache_find_stack(const FrameCache *cache, uint64_t hash)
{
    uint64_t stack = id_map_get(&cache->stacks, hash);
    return (KnownStack){.path = key_high(stack), .depth = key_low(stack)};
}

void frame_cache_add_stack(FrameCache *cache, uint64_t hash, KnownStack stack)
{
    id_map_put(&cache->stacks, hash, key_pair(stack.path, stack.depth));
    cache->bytes += ENTRY_BYTES;
}

uint64_t frame_hash(const Frame *frame)
{
    const uint64_t parts[] = {hash_bytes(frame->symbol), hash_bytes(frame->object),
                              frame->is_kernel};
    return hash_bytes(KEY(parts));
}
