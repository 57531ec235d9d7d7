#include "ingest/perf/frame_cache.h"

enum { BYTE_LIMIT = 16 << 20, ENTRY_BYTES = 128 /* about what an entry takes besides its text */ };

FrameCache frame_cache_new(Samples *samples)
{
    Pool *pool = pool_new();
    FrameCache cache = {pool, samples, {pool}};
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

const Link *frame_cache_find(FrameCache *cache, Span text, uint64_t hash)
{
    size_t place = intern_find_hashed(&cache->texts, text, hash);
    if (place != NOT_FOUND)
        return &cache->links.items[place];
    FrameLine line;
    if (!parse_frame_line(text, &line))
        return NULL;
    text.at = intern_string(&cache->texts, text);
    parse_frame_line(text, &line); /* again, to point at the copy */
    PUSH(cache->pool, cache->links,
         (Link){samples_frame(cache->samples, line.frame), (uint32_t)cache->lines.count,
                line.frame.is_inlined});
    PUSH(cache->pool, cache->lines, line);
    cache->bytes += text.length + ENTRY_BYTES;
    return &LAST(cache->links);
}
