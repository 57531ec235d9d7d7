#include "store/write/samples/weight_map.h"

#include "base/number.h"

static WeightEntry *find_slot(const WeightMap *map, uint64_t key)
{
    for (size_t i = key_hash(key);; i++) {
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

static void empty_queue(WeightMap *map)
{
    for (const WeightEntry *entry = map->queue; entry < map->queue + map->queued; entry++) {
        if (4 * map->count >= 3 * map->slot_count)
            grow(map);
        WeightEntry *slot = find_slot(map, entry->key);
        map->count += !slot->key;
        slot->key = entry->key;
        amount_add(&slot->amount, entry->amount);
    }
    map->queued = 0;
}

/*
 * A large map does not fit in the processor's cache, and waiting for each slot would be most of the
 * cost. An addition is therefore queued while its slot is prefetched.
 */
void weight_map_add(WeightMap *map, uint64_t key, Amount amount)
{
    if (map->queued == WEIGHT_QUEUE)
        empty_queue(map);
    map->queue[map->queued++] = (WeightEntry){.key = key, .amount = amount};
    if (map->slots)
        __builtin_prefetch(&map->slots[key_hash(key) & (map->slot_count - 1)], 1);
}

double weight_map_get(const WeightMap *map, uint64_t key)
{
    const WeightEntry *slot = map->count ? find_slot(map, key) : NULL;
    double weight = slot && slot->key ? slot->amount.weight : MISSING;
    for (size_t i = 0; i < map->queued; i++)
        if (map->queue[i].key == key)
            weight = add_known(weight, map->queue[i].amount.weight);
    return weight;
}

void weight_map_rekey(WeightMap *map, uint64_t (*change)(uint64_t key, const void *context),
                      const void *context)
{
    empty_queue(map);
    WeightMap old = *map;
    *map = (WeightMap){old.pool, NEW_ARRAY(old.pool, WeightEntry, old.slot_count), old.slot_count};
    for (size_t i = 0; i < old.slot_count; i++)
        if (old.slots[i].key)
            weight_map_add(map, change(old.slots[i].key, context), old.slots[i].amount);
    pool_release(old.slots);
}

/* Copies the entries, sorted by one byte of their keys. Entries that tie keep their order. */
static void sort_by_byte(WeightEntries entries, WeightEntry *sorted, unsigned shift)
{
    size_t starts[UINT8_MAX + 2] = {0};
    EACH (entry, entries)
        starts[(uint8_t)(entry->key >> shift) + 1]++;
    for (size_t i = 1; i < COUNT_OF(starts); i++)
        starts[i] += starts[i - 1];
    EACH (entry, entries)
        sorted[starts[(uint8_t)(entry->key >> shift)]++] = *entry;
}

/* Few bytes of the keys are in use, so a radix sort is several times as fast as qsort(). */
WeightEntries weight_map_take(WeightMap *map)
{
    empty_queue(map);
    WeightEntries entries = {.items = map->slots};
    uint64_t used = 0;
    for (size_t i = 0; i < map->slot_count; i++)
        if (map->slots[i].key) {
            used |= map->slots[i].key;
            entries.items[entries.count++] = map->slots[i];
        }
    WeightEntry *spare = NEW_ARRAY(map->pool, WeightEntry, entries.count);
    for (unsigned shift = 0; shift < 64; shift += 8)
        if ((uint8_t)(used >> shift)) {
            WeightEntry *sorted = spare;
            sort_by_byte(entries, sorted, shift);
            spare = entries.items;
            entries.items = sorted;
        }
    pool_release(spare);
    *map = (WeightMap){.pool = map->pool};
    return entries;
}
