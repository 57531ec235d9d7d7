/*
 * Adds up weights and counts by a 64-bit key. The map is updated several times for each sample, so
 * it keeps each key next to its sums in memory, which an Interner cannot do. Initialise one as
 * (WeightMap){pool}.
 */
#ifndef STORE_WRITE_SAMPLES_WEIGHT_MAP_H
#define STORE_WRITE_SAMPLES_WEIGHT_MAP_H

#include "base/id_map.h"
#include "base/list.h"

typedef struct {
    double weight, count;
} Amount;

static inline void amount_add(Amount *sum, Amount more)
{
    sum->weight += more.weight;
    sum->count += more.count;
}

typedef struct {
    uint64_t key; /* never 0 */
    Amount amount;
} WeightEntry;

typedef LIST(WeightEntry) WeightEntries;

enum { WEIGHT_QUEUE = 8 };

typedef struct {
    Pool *pool;
    WeightEntry *slots;
    size_t slot_count, count;

    /*
     * The latest additions wait here while their slots are prefetched. `count` does not include
     * them yet.
     */
    WeightEntry queue[WEIGHT_QUEUE];
    size_t queued;
} WeightMap;

void weight_map_add(WeightMap *map, uint64_t key, Amount amount);

static inline bool weight_map_is_empty(const WeightMap *map)
{
    return !map->count && !map->queued;
}

/* Returns the weight under a key, or MISSING if nothing was added to it. */
double weight_map_get(const WeightMap *map, uint64_t key);

/*
 * Replaces each entry's key with the result of `change`. Entries that get the same key are added
 * up.
 */
void weight_map_rekey(WeightMap *map, uint64_t (*change)(uint64_t key, const void *context),
                      const void *context);

/* Empties the map, and returns its entries in ascending order of key. */
WeightEntries weight_map_take(WeightMap *map);

#endif
