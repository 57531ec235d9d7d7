#include "store/write/samples/weight_map.h"

#include "base/number.h"

static size_t hash_of(uint64_t key)
{
    return (size_t)((key ^ key >> 29) * 0x9E3779B97F4A7C15U >> 32);
}

static WeightEntry *find_slot(const WeightMap *map, uint64_t key)
{
    for (size_t i = hash_of(key);; i++) {
        WeightEntry *slot = &map->slots[i & (map->slot_count - 1)];
        if (slot->key == key || !slot->key)
            return slot;
    }
}

static void grow(WeightMap *map)
{
    WeightMap old = *map;
    map->slot_count = old.slot_count ? 2 * old.slot_count : 64;
    map->slots = NEW_ARRAY(map->pool, WeightEntry, map->slot_count);
    for (size_t i = 0; i < old.slot_count; i++)
        if (old.slots[i].key)
            *find_slot(map, old.slots[i].key) = old.slots[i];
    pool_release(old.slots);
}

void weight_map_add(WeightMap *map, uint64_t key, Amount amount)
{
    if (4 * map->count >= 3 * map->slot_count)
        grow(map);
    WeightEntry *slot = find_slot(map, key);
    map->count += !slot->key;
    slot->key = key;
    amount_add(&slot->amount, amount);
}

double weight_map_get(const WeightMap *map, uint64_t key)
{
    const WeightEntry *slot = map->count ? find_slot(map, key) : NULL;
    return slot && slot->key ? slot->amount.weight : MISSING;
}

void weight_map_rekey(WeightMap *map, uint64_t (*change)(uint64_t key, const void *context),
                      const void *context)
{
    WeightMap old = *map;
    *map = (WeightMap){old.pool, NEW_ARRAY(old.pool, WeightEntry, old.slot_count), old.slot_count};
    for (size_t i = 0; i < old.slot_count; i++)
        if (old.slots[i].key)
            weight_map_add(map, change(old.slots[i].key, context), old.slots[i].amount);
    pool_release(old.slots);
}

static int by_key(const void *left, const void *right)
{
    return COMPARE(((const WeightEntry *)left)->key, ((const WeightEntry *)right)->key);
}

WeightEntries weight_map_take(WeightMap *map)
{
    WeightEntries entries = {map->slots};
    for (size_t i = 0; i < map->slot_count; i++)
        if (map->slots[i].key)
            entries.items[entries.count++] = map->slots[i];
    SORT(entries, by_key);
    *map = (WeightMap){map->pool};
    return entries;
}
