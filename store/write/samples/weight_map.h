/*
 * Weights and counts added up by a 64-bit key. It is touched several times for each sample, so it
 * keeps keys and sums side by side, which an Interner cannot. Start one as (WeightMap){pool}.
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

    /* The latest additions wait here, and are not yet in `count`, while their slots are fetched. */
    WeightEntry queue[WEIGHT_QUEUE];
    size_t queued;
} WeightMap;

void weight_map_add(WeightMap *map, uint64_t key, Amount amount);

static inline bool weight_map_is_empty(const WeightMap *map)
{
    return !map->count && !map->queued;
}

/* The weight under a key; MISSING if nothing was added to it. */
double weight_map_get(const WeightMap *map, uint64_t key);

/* Gives each entry the key that `change` makes of its own. Entries that meet are added up. */
void weight_map_rekey(WeightMap *map, uint64_t (*change)(uint64_t key, const void *context),
                      const void *context);

/* Empties the map, and gives what it held, by rising key. */
WeightEntries weight_map_take(WeightMap *map);

#endif
