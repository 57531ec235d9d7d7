/* Counters by rank, and by thread, CPU, core or socket. */
#include "analysis/counters/counters.h"
#include "analysis/run_store.h"

#define COUNTS " FROM counter_value AS v WHERE v.source = ?1 AND region = ?2 AND counter = ?3"

/*
 * Each source numbers its processes in its own way, so the counts of another source than the
 * balance's are matched by rank.
 */
static double *counts_of(Run *run, const Balance *balance, const CounterSet *set, int64_t counter)
{
    double *counts = NEW_ARRAY(run->pool, double, balance->ranks.count);
    for (size_t i = 0; i < balance->ranks.count; i++)
        counts[i] = MISSING;
    bool is_same = set->source == balance->source;
    EACH_ROW (row, run->store,
              is_same ? "SELECT process, value" COUNTS
                      : "SELECT (SELECT rank FROM process WHERE source = ?1 AND id = v.process), "
                        "value" COUNTS,
              VALUES(NUMBER(set->source->id), NUMBER(set->region), NUMBER(counter))) {
        size_t place = is_same ? balance_find(balance, query_id(&row, 0))
                               : balance_find_rank(balance, query_number(&row, 0));
        if (place != NOT_FOUND)
            counts[place] = query_number(&row, 1);
    }
    return counts;
}

static const CounterSet *set_beside(Run *run, const Balance *balance, const Source *source,
                                    int64_t region)
{
    return balance && (!region || source == balance->source) ? counter_set(run, source, region)
                                                             : NULL;
}

static bool has_ranks(const Counter *counter)
{
    return known(counter->spread.min_at);
}

const double *counter_by_rank(Run *run, int64_t region, const char *event)
{
    const Balance *balance = balance_of(run, region);
    EACH (source, run->sources) {
        const CounterSet *set = set_beside(run, balance, source, region);
        if (set)
            EACH (counter, set->counters)
                if (same(counter->name, event) && has_ranks(counter))
                    return counts_of(run, balance, set, counter->id);
    }
    return NULL;
}

typedef struct {
    int64_t counter;
    const double *by_rank;
} Counts;

static const double *quantities_in(Run *run, const Balance *balance, const CounterSet *set,
                                   const char *key)
{
    const Domain *domain = set->domains.items;
    LIST(Counts) counts = {0};
    EACH (counter, set->counters)
        if (domain_uses(set, domain, counter->id) && has_ranks(counter))
            PUSH(run->pool, counts,
                 (Counts){counter->id, counts_of(run, balance, set, counter->id)});
    if (!counts.count)
        return NULL;
    Quantities *quantities = quantities_new(run);
    double *values = NEW_ARRAY(run->pool, double, balance->ranks.count);
    bool has_any = false;
    for (size_t i = 0; i < balance->ranks.count; i++) {
        const Rank *rank = &balance->ranks.items[i];
        quantities_clear(quantities);
        EACH (count, counts)
            domain_add(set, domain, quantities, count->counter, count->by_rank[i]);
        if (set->source == balance->source) {
            quantities_add(quantities, "seconds", rank->wall);
            if (known(rank->user + rank->system))
                quantities_add(quantities, "thread_seconds",
                               fmin(rank->user + rank->system, rank->wall));
        }
        values[i] = quantity_value(quantities, key);
        has_any |= known(values[i]);
    }
    return has_any ? values : NULL;
}

const double *quantity_by_rank(Run *run, int64_t region, const char *key)
{
    const Balance *balance = balance_of(run, region);
    const double *values = NULL;
    EACH (source, run->sources) {
        const CounterSet *set = values ? NULL : set_beside(run, balance, source, region);
        if (set && known(quantity_value(set->domains.items->quantities, key)))
            values = quantities_in(run, balance, set, key);
    }
    return values;
}

static int by_name(const void *left, const void *right)
{
    return strverscmp(((const CounterScope *)left)->name, ((const CounterScope *)right)->name);
}

CounterScopes counter_scopes(Run *run, const CounterSet *set)
{
    const Domain *domain = set->domains.items;
    CounterScopes scopes = {0};
    int64_t last = 0;
    size_t rate = 0;
    EACH_ROW (row, run->store,
              "SELECT id, name, counter, value FROM counter_scope AS s"
              " JOIN counter_scope_value AS v ON v.source = ?1 AND region = ?2 AND scope = id"
              " WHERE s.source = ?1 ORDER BY id",
              VALUES(NUMBER(set->source->id), NUMBER(set->region))) {
        if (!scopes.count || query_id(&row, 0) != last) {
            last = query_id(&row, 0);
            PUSH(run->pool, scopes,
                 (CounterScope){pool_copy(run->pool, query_text(&row, 1)), quantities_new(run)});
            quantities_add(LAST(scopes).quantities, "seconds",
                           quantity_value(domain->quantities, "seconds"));
            if (rate < set->rates.count && set->rates.items[rate].scope == last)
                rates_add((CpuRates){.items = &set->rates.items[rate++], .count = 1},
                          LAST(scopes).quantities);
        }
        domain_add(set, domain, LAST(scopes).quantities, query_id(&row, 2), query_number(&row, 3));
    }
    SORT(scopes, by_name);
    return scopes;
}
