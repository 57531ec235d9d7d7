#include "analysis/verdict.h"

#include "analysis/balance.h"

#define ACCEPTABLE 0.8 /* POP's limit for an efficiency */

/* Whether the busiest rank alone accounts for most of the imbalance. */
static bool has_one_culprit(const Balance *balance)
{
    double second = 0;
    EACH (rank, balance->ranks)
        if (rank != balance->busiest)
            second = fmax(second, rank->useful);
    return balance->useful.max - second > balance->imbalance_seconds / 2;
}

static const char *key_for(const Balance *balance)
{
    if (balance->ranks.count == 1)
        return "verdict.one-rank";
    if (balance->parallel_efficiency >= ACCEPTABLE)
        return "verdict.efficient";
    if (balance->communication_seconds > balance->imbalance_seconds)
        return "verdict.communication";
    return has_one_culprit(balance) ? "verdict.one-slow-rank" : "verdict.imbalance";
}

Phrase verdict_of(Run *run)
{
    const Balance *balance = balance_of(run, 0);
    if (!balance || !known(balance->parallel_efficiency))
        return (Phrase){"verdict.unknown"};
    return (Phrase){key_for(balance),
                    {
                        {"wall", UNIT_SECONDS, NUMBER(balance->wall.max)},
                        {"ranks", UNIT_COUNT, NUMBER(balance->ranks.count)},
                        {"others", UNIT_COUNT, NUMBER(balance->ranks.count - 1)},
                        {"rank", UNIT_RANK, NUMBER(balance->busiest->rank)},
                        {"efficiency", UNIT_FRACTION, NUMBER(balance->parallel_efficiency)},
                        {"imbalance", UNIT_SECONDS, NUMBER(balance->imbalance_seconds)},
                        {"communication", UNIT_SECONDS, NUMBER(balance->communication_seconds)},
                    }};
}
