#include "base/id_map.h"

enum { FIRST_SLOTS = 64 };

struct IdSlot {
    uint64_t key;
    uint64_t value; /* 0 in a free slot */
};

/* Returns the slot that holds the key, or the free one where it belongs. */
static IdSlot *find_slot(const IdMap *map, uint64_t key)
{
    for (size_t i = key_hash(key);; i++) {
        IdSlot *slot = &map->slots[i & (map->slot_count - 1)];
        if (slot->key == key || !slot->value)
            return slot;
    }
}

static void grow(IdMap *map)
{
    IdMap old = *map;
    map->slot_count = old.slot_count ? 2 * old.slot_count : FIRST_SLOTS;
    map->slots = NEW_ARRAY(map->pool, IdSlot, map->slot_count);
    for (size_t i = 0; i < old.slot_count; i++)
        if (old.slots[i].value)
            *find_slot(map, old.slots[i].key) = old.slots[i];
    pool_release(old.slots);
}

uint64_t id_map_get(const IdMap *map, uint64_t key)
{
    return map->count ? find_slot(map, key)->value : 0;
}

void id_map_put(IdMap *map, uint64_t key, uint64_t value)
{
    if (++map->count > map->slot_count / 2)
        grow(map);
    *find_slot(map, key) = (IdSlot){.key = key, .value = value};
}

void id_map_prefetch(const IdMap *map, uint64_t key)
{
    if (map->count)
        __builtin_prefetch(&map->slots[key_hash(key) & (map->slot_count - 1)]);
}
