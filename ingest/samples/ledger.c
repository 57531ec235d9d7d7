#include "ingest/samples/ledger.h"

static LedgerEntry *find_slot(const Ledger *ledger, uint64_t key)
{
    uint64_t hash = (key ^ key >> 29) * 0x9E3779B97F4A7C15U;
    for (size_t i = (size_t)(hash >> 32);; i++) {
        LedgerEntry *slot = &ledger->slots[i & (ledger->slot_count - 1)];
        if (slot->key == key || !slot->key)
            return slot;
    }
}

static void grow(Ledger *ledger)
{
    Ledger old = *ledger;
    ledger->slot_count = old.slot_count ? 2 * old.slot_count : 64;
    ledger->slots = NEW_ARRAY(ledger->pool, LedgerEntry, ledger->slot_count);
    for (size_t i = 0; i < old.slot_count; i++)
        if (old.slots[i].key)
            *find_slot(ledger, old.slots[i].key) = old.slots[i];
    pool_release(old.slots);
}

void ledger_add(Ledger *ledger, uint64_t key, Amount amount)
{
    if (4 * ledger->count >= 3 * ledger->slot_count)
        grow(ledger);
    LedgerEntry *slot = find_slot(ledger, key);
    ledger->count += !slot->key;
    slot->key = key;
    amount_add(&slot->amount, amount);
}

static int by_key(const void *left, const void *right)
{
    return COMPARE(((const LedgerEntry *)left)->key, ((const LedgerEntry *)right)->key);
}

LedgerEntries ledger_take(Ledger *ledger)
{
    LedgerEntries entries = {ledger->slots, 0, ledger->slot_count};
    for (size_t i = 0; i < ledger->slot_count; i++)
        if (ledger->slots[i].key)
            entries.items[entries.count++] = ledger->slots[i];
    SORT(entries, by_key);
    *ledger = (Ledger){ledger->pool};
    return entries;
}
