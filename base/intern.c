#include "base/intern.h"

enum { ROOM_SIZE = 16384, ALIGNMENT = 8 };

struct InternSlot {
    uint32_t hash;
    uint32_t ordinal; /* the key's number + 1; 0 in a free slot */
};

/* With both halves of the product, a change in any bit of the word reaches all bits of the hash. */
static uint64_t mix(uint64_t hash, uint64_t word)
{
    __uint128_t product = (__uint128_t)(hash ^ word) * 0x9E3779B97F4A7C15U;
    return (uint64_t)(product >> 64) ^ (uint64_t)product;
}

static uint64_t word_at(const char *at)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

uint64_t hash_bytes(Span bytes)
{
    uint64_t hash = mix(0, bytes.length), last = 0;
    if (bytes.length < sizeof last) {
        for (size_t i = 0; i < bytes.length; i++)
            last = last << 8 | (unsigned char)bytes.at[i];
    } else {
        const char *at = bytes.at, *end = span_end(bytes) - sizeof last;
        uint64_t odd = ~hash; /* Two chains of multiplications take no longer than one. */
        for (; at + sizeof last < end; at += 2 * sizeof last) {
            hash = mix(hash, word_at(at));
            odd = mix(odd, word_at(at + sizeof last));
        }
        hash = mix(at < end ? mix(hash, word_at(at)) : hash, odd);
        /* The last word may overlap the one before it. */
        last = word_at(end);
    }
    return mix(mix(hash, last), 0);
}

/* The slot that holds the key, or the free one where it belongs. */
static InternSlot *find_slot(const Interner *interner, Span key, uint32_t hash)
{
    for (size_t i = hash;; i++) {
        InternSlot *slot = &interner->slots[i & (interner->slot_count - 1)];
        if (!slot->ordinal)
            return slot;
        if (slot->hash != hash)
            continue;
        Span held = interner->keys.items[slot->ordinal - 1];
        if (held.length == key.length && (!key.length || !memcmp(held.at, key.at, key.length)))
            return slot;
    }
}

static void grow(Interner *interner)
{
    size_t count = interner->slot_count ? interner->slot_count * 2 : 16;
    InternSlot *slots = NEW_ARRAY(interner->pool, InternSlot, count);
    for (size_t i = 0; i < interner->slot_count; i++) {
        if (!interner->slots[i].ordinal)
            continue;
        size_t at = interner->slots[i].hash;
        while (slots[at & (count - 1)].ordinal)
            at++;
        slots[at & (count - 1)] = interner->slots[i];
    }
    pool_release(interner->slots);
    interner->slots = slots;
    interner->slot_count = count;
}

/* Copies a key into the interner. Keys are many and small, so they share allocations. */
static Span keep(Interner *interner, Span key)
{
    size_t size = (key.length / ALIGNMENT + 1) * ALIGNMENT;
    if (size > interner->room_size) {
        size_t wanted = interner->keys.count < 16 ? ROOM_SIZE / 32 : ROOM_SIZE;
        interner->room_size = size > wanted ? size : wanted;
        interner->room = pool_alloc(interner->pool, interner->room_size, 1);
    }
    Span kept = {interner->room, key.length};
    if (key.length)
        memcpy(interner->room, key.at, key.length);
    interner->room += size;
    interner->room_size -= size;
    return kept;
}

size_t intern(Interner *interner, Span key)
{
    if (interner->keys.count >= interner->slot_count / 2)
        grow(interner);
    uint32_t hash = (uint32_t)hash_bytes(key);
    InternSlot *slot = find_slot(interner, key, hash);
    if (!slot->ordinal) {
        PUSH(interner->pool, interner->keys, keep(interner, key));
        *slot = (InternSlot){hash, (uint32_t)interner->keys.count};
    }
    return slot->ordinal - 1;
}

size_t intern_find(const Interner *interner, Span key)
{
    if (!interner->slot_count)
        return NOT_FOUND;
    const InternSlot *slot = find_slot(interner, key, (uint32_t)hash_bytes(key));
    return slot->ordinal ? slot->ordinal - 1 : NOT_FOUND;
}

bool intern_is_new(Interner *interner, Span key)
{
    size_t known = interner->keys.count;
    return intern(interner, key) == known;
}

const char *intern_string(Interner *interner, Span key)
{
    size_t number = intern(interner, key);
    return interner->keys.items[number].at;
}
