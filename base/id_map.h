/*
 * A hash map from 64-bit keys to 64-bit values that are not 0.
 *
 * It keeps each key beside its value, so a look-up in a large map waits for memory once, where an
 * Interner and its list wait three times. Use it only for what is looked up for every sample.
 */
#ifndef BASE_ID_MAP_H
#define BASE_ID_MAP_H

#include <stdint.h>

#include "base/pool.h"

typedef struct IdSlot IdSlot;

/* Initialise it as (IdMap){.pool = pool}. Its memory belongs to that pool. */
typedef struct {
    Pool *pool;
    IdSlot *slots;
    size_t slot_count, count;
} IdMap;

/* Returns the key's value, or 0 if the map lacks the key. */
uint64_t id_map_get(const IdMap *map, uint64_t key);

/* Adds a key that the map lacks. */
void id_map_put(IdMap *map, uint64_t key, uint64_t value);

/* Starts to fetch the memory that a look-up of the key will need. */
void id_map_prefetch(const IdMap *map, uint64_t key);

/* Many keys and values are two 32-bit numbers. */
static inline uint64_t key_pair(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

static inline uint32_t key_high(uint64_t key)
{
    return (uint32_t)(key >> 32);
}

static inline uint32_t key_low(uint64_t key)
{
    return (uint32_t)key;
}

/* Spreads keys that differ in a few bits over the slots of a hash table. */
static inline size_t key_hash(uint64_t key)
{
    return (size_t)((key ^ key >> 29) * 0x9E3779B97F4A7C15U >> 32);
}

#endif
