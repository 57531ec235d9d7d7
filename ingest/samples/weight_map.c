#include "ingest/samples/weight_map.h"

static size_t hash_of(uint64_t key)
{
    return (size_t)((key ^ key >> 29) * 0x9E3779B97F4A7C15U >> 32);
}

static WeightMapEntry *find_slot(const WeightMap *ledger, uint64_t key)
{
    for (size_t i = hash_of(key);; i++) {
        WeightMapEntry *slot = &ledger->slots[i & (ledger->slot_count - 1)];
        if (slot->key == key || !slot->key)
            return slot;
    }
}

static void grow(WeightMap *ledger)
{
    WeightMap old = *ledger;
    ledger->slot_count = old.slot_count ? 2 * old.slot_count : 64;
    ledger->slots = NEW_ARRAY(ledger->pool, WeightMapEntry, ledger->slot_count);
    for (size_t i = 0; i < old.slot_count; i++)
        if (old.slots[i].key)
            *find_slot(ledger, old.slots[i].key) = old.slots[i];
    pool_release(old.slots);
}

static void empty_queue(WeightMap *ledger)
{
    for (const WeightMapEntry *entry = ledger->queue; entry < ledger->queue + ledger->queued;
         entry++) {
        if (4 * ledger->count >= 3 * ledger->slot_count)
            grow(ledger);
        WeightMapEntry *slot = find_slot(ledger, entry->key);
        ledger->count += !slot->key;
        slot->key = entry->key;
        amount_add(&slot->amount, entry->amount);
    }
    ledger->queued = 0;
}

void weight_map_add(WeightMap *ledger, uint64_t key, Amount amount)
{
    if (ledger->queued == LEDGER_QUEUE)
        empty_queue(ledger);
    ledger->queue[ledger->queued++] = (WeightMapEntry){key, amount};
    if (ledger->slots)
        __builtin_prefetch(&ledger->slots[hash_of(key) & (ledger->slot_count - 1)], 1);
}

void weight_map_rekey(WeightMap *ledger, uint64_t (*change)(uint64_t key, const void *context),
                      const void *context)
{
    empty_queue(ledger);
    WeightMap old = *ledger;
    *ledger =
        (WeightMap){old.pool, NEW_ARRAY(old.pool, WeightMapEntry, old.slot_count), old.slot_count};
    for (size_t i = 0; i < old.slot_count; i++)
        if (old.slots[i].key)
            weight_map_add(ledger, change(old.slots[i].key, context), old.slots[i].amount);
    pool_release(old.slots);
}

/* Copies the entries in the order of one byte of their keys, and otherwise as they are. */
static void sort_by_byte(WeightMapEntries entries, WeightMapEntry *sorted, unsigned shift)
{
    size_t starts[UINT8_MAX + 2] = {0};
    EACH (entry, entries)
        starts[(uint8_t)(entry->key >> shift) + 1]++;
    for (size_t i = 1; i < COUNT_OF(starts); i++)
        starts[i] += starts[i - 1];
    EACH (entry, entries)
        sorted[starts[(uint8_t)(entry->key >> shift)]++] = *entry;
}

/* Few bytes of the keys are in use, so a radix sort takes a tenth of the time of qsort(). */
WeightMapEntries weight_map_take(WeightMap *ledger)
{
    empty_queue(ledger);
    WeightMapEntries entries = {ledger->slots};
    uint64_t used = 0;
    for (size_t i = 0; i < ledger->slot_count; i++)
        if (ledger->slots[i].key) {
            used |= ledger->slots[i].key;
            entries.items[entries.count++] = ledger->slots[i];
        }
    WeightMapEntry *spare = NEW_ARRAY(ledger->pool, WeightMapEntry, entries.count);
    for (unsigned shift = 0; shift < 64; shift += 8)
        if ((uint8_t)(used >> shift)) {
            WeightMapEntry *sorted = spare;
            sort_by_byte(entries, sorted, shift);
            spare = entries.items;
            entries.items = sorted;
        }
    pool_release(spare);
    *ledger = (WeightMap){ledger->pool};
    return entries;
}
