#include "ingest/perf/frame_cache.h"

enum { BYTE_LIMIT = 16 << 20, ENTRY_BYTES = 128 /* about what an entry takes besides its text */ };
enum { FIRST_SLOTS = 256 };

struct FrameSlot {
    uint64_t hash;
    Link link; /* its number is 0 in a free slot */
};

FrameCache frame_cache_new(Samples *samples)
{
    Pool *pool = pool_new();
    FrameCache cache = {.pool = pool,
                        .samples = samples,
                        .slots = NEW_ARRAY(pool, FrameSlot, FIRST_SLOTS),
                        .slot_count = FIRST_SLOTS};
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

/* The slot that has the hash, or the free one where it belongs. */
static FrameSlot *find_slot(const FrameCache *cache, uint64_t hash)
{
    for (size_t i = hash;; i++) {
        FrameSlot *slot = &cache->slots[i & (cache->slot_count - 1)];
        if (slot->hash == hash || !slot->link.number)
            return slot;
    }
}

void frame_cache_prefetch(const FrameCache *cache, uint64_t hash)
{
    __builtin_prefetch(&cache->slots[hash & (cache->slot_count - 1)]);
}

static void grow(FrameCache *cache)
{
    FrameCache old = *cache;
    cache->slot_count *= 2;
    cache->slots = NEW_ARRAY(cache->pool, FrameSlot, cache->slot_count);
    for (size_t i = 0; i < old.slot_count; i++)
        if (old.slots[i].link.number)
            *find_slot(cache, old.slots[i].hash) = old.slots[i];
    pool_release(old.slots);
}

static const Link *add(FrameCache *cache, uint64_t hash, Link link)
{
    if (++cache->count > cache->slot_count / 2)
        grow(cache);
    cache->bytes += ENTRY_BYTES;
    FrameSlot *slot = find_slot(cache, hash);
    *slot = (FrameSlot){.hash = hash, .link = link};
    return &slot->link;
}

const Link *frame_cache_find(FrameCache *cache, Span text, uint64_t hash)
{
    const FrameSlot *slot = find_slot(cache, hash);
    if (slot->link.number)
        return &slot->link;
    FrameLine line;
    if (!parse_frame_line(text, &line))
        return NULL;
    text.at = span_copy(cache->pool, text);
    parse_frame_line(text, &line); /* again, to point at the copy */
    PUSH(cache->pool, cache->lines, line);
    cache->bytes += text.length;
    return add(cache, hash,
               (Link){.number = samples_frame(cache->samples, line.frame),
                      .line = (uint32_t)cache->lines.count - 1,
                      .is_inlined = line.frame.is_inlined});
}

Link frame_cache_link(FrameCache *cache, const Frame *frame, uint64_t hash)
{
    const FrameSlot *slot = find_slot(cache, hash);
    if (slot->link.number)
        return slot->link;
    return *add(cache, hash, (Link){.number = samples_frame(cache->samples, *frame)});
}

uint64_t frame_hash(const Frame *frame)
{
    const uint64_t parts[] = {hash_bytes(frame->symbol), hash_bytes(frame->object),
                              frame->is_kernel};
    return hash_bytes(KEY(parts));
}
