/*
 * Weights and counts added up by a 64-bit key. It is touched several times for each sample, so it
 * keeps keys and sums side by side, which an Interner cannot. Start one as (Ledger){pool}.
 */
#ifndef INGEST_SAMPLES_LEDGER_H
#define INGEST_SAMPLES_LEDGER_H

#include <stdint.h>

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
} LedgerEntry;

typedef LIST(LedgerEntry) LedgerEntries;

enum { LEDGER_QUEUE = 16 };

typedef struct {
    Pool *pool;
    LedgerEntry *slots;
    size_t slot_count;
    size_t count; /* of the keys, leaving out those in the queue */

    /* Additions wait here while the processor fetches their slots. */
    LedgerEntry queue[LEDGER_QUEUE];
    size_t queued;
} Ledger;

/* Most keys are two numbers. */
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

void ledger_add(Ledger *ledger, uint64_t key, Amount amount);

/* Gives each entry the key that `change` makes of its own. Those that meet are added up. */
void ledger_rekey(Ledger *ledger, uint64_t (*change)(uint64_t key, const void *context),
                  const void *context);

/* Empties the ledger, and gives what it held, by rising key. */
LedgerEntries ledger_take(Ledger *ledger);

#endif
