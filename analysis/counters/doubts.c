#include "analysis/counters/doubts.h"

#include "base/text.h"

/*
 * Multiplexed counters are scaled up separately, so a true share may come out a little too large.
 */
#define MOST_PERCENT 110
#define LEAST_SLOT_SUM 0.7
#define MOST_SLOT_SUM 1.3

/* The widest cores have ten slots in a cycle, and some slots hold two fused instructions. */
#define MOST_IPC 12

#define SLOT_SHARES \
    "retiring_fraction bad_speculation_fraction front_end_fraction back_end_fraction"
#define SLOT_QUANTITIES                                                                   \
    SLOT_SHARES " memory_bound_fraction classed_slots retiring bad_speculation front_end" \
                " back_end memory_bound"

static void withhold(Run *run, CounterSet *set, Domain *domain, const char *keys, const char *why)
{
    for (Span rest = span_of(keys), key; span_split(&rest, ' ', &key);)
        quantities_withhold(domain->quantities, span_copy(run->pool, key));
    if (domain->pmu[0])
        why = pool_printf(run->pool, "on %s %s", domain->pmu, why);
    PUSH(run->pool, set->doubts, why);
}

static void check_percentages(Run *run, CounterSet *set, Domain *domain)
{
    static const struct {
        const char *key, *what, *withheld;
    } shares[] = {
        {"branch_miss_percent", "branches are mispredicted", "branch_miss_percent branch_mpki"},
        {"l1d_miss_percent", "first-level accesses miss", "l1d_miss_percent l1d_mpki"},
        {"l3_miss_percent", "last-level accesses miss", "l3_miss_percent l3_mpki"},
        {"cache_miss_percent", "cache references miss", "cache_miss_percent"},
        {"front_end_stall_percent", "cycles stall in the front end", "front_end_stall_percent"},
        {"back_end_stall_percent", "cycles stall in the back end", "back_end_stall_percent"},
    };
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        double percent = quantity_value(domain->quantities, shares[i].key);
        if (percent > MOST_PERCENT)
            withhold(run, set, domain, shares[i].withheld,
                     pool_printf(run->pool, "%.0f %% of the %s", percent, shares[i].what));
    }
}

/* Says why the top-down shares cannot be true, or returns NULL if they can. */
static const char *fault_of_slots(Pool *pool, Quantities *quantities)
{
    double sum = 0, lost = 0;
    for (Span rest = span_of(SLOT_SHARES), key; span_split(&rest, ' ', &key);) {
        double share = quantity_value(quantities, span_copy(pool, key));
        if (100 * share > MOST_PERCENT || 100 * share < 100 - MOST_PERCENT)
            return pool_printf(pool, "a top-down share is %.0f %%", 100 * share);
        sum += share;
        lost += span_is(key, "retiring_fraction") ? 0 : known_or(share, 0);
    }
    double memory = quantity_value(quantities, "memory_bound_fraction");
    if (100 * memory > MOST_PERCENT)
        return pool_printf(pool, "a top-down share is %.0f %%", 100 * memory);
    if (sum < LEAST_SLOT_SUM || fmax(sum, lost) > MOST_SLOT_SUM)
        return pool_printf(pool, "the top-down shares add up to %.0f %%",
                           100 * known_or(sum, lost));
    const double rounding = 0.01;
    double retiring = known_or(quantity_value(quantities, "retiring_fraction"), fmax(0, 1 - lost));
    double ipc = quantity_value(quantities, "ipc");
    if (ipc > MOST_IPC * (retiring + rounding))
        return pool_printf(pool,
                           "a cycle completes %.2f instructions, though by the top-down shares "
                           "only %.1f %% of the slots do any work",
                           ipc, 100 * retiring);
    return NULL;
}

void withhold_impossible(Run *run, CounterSet *set, Domain *domain)
{
    double ipc = quantity_value(domain->quantities, "ipc");
    if (ipc > MOST_IPC)
        withhold(run, set, domain, "ipc",
                 pool_printf(run->pool, "a cycle completes %.0f instructions", ipc));
    check_percentages(run, set, domain);
    const char *fault = fault_of_slots(run->pool, domain->quantities);
    if (fault)
        withhold(run, set, domain, SLOT_QUANTITIES, fault);
}

static void warn(Run *run, const char *code, const char *text)
{
    PUSH(run->pool, run->warnings, (Warning){.code = code, .text = text});
}

/*
 * Only the run's main domain is checked, because a kind of core that hardly ran is hardly counted
 * either.
 */
static void warn_of_extrapolation(Run *run, const CounterSet *set)
{
    const Counter *least = NULL;
    EACH (counter, set->counters)
        if (domain_uses(set, set->domains.items, counter->id) &&
            counter->running_percent < (least ? least->running_percent : SCANT_RUNNING_PERCENT))
            least = counter;
    if (least)
        warn(run, "extrapolated-counts",
             pool_printf(run->pool,
                         "%s was counted for only %.2g %% of the run, and is extrapolated from "
                         "that. Count fewer events at a time.",
                         least->name, least->running_percent));
}

void warn_of_counters(Run *run)
{
    EACH (source, run->sources) {
        const CounterSet *set = counter_set(run, source, 0);
        if (!set)
            continue;
        EACH (doubt, set->doubts)
            warn(run, "impossible-counts",
                 pool_printf(run->pool,
                             "The counters say that %s. That cannot be true, so the figure is left "
                             "out. Count fewer events at a time, and not in a virtual machine.",
                             *doubt));
        if (domain_is_kernel_only(set->domains.items))
            warn(run, "kernel-only-counts",
                 "The counters cover only the kernel's code, so they say nothing of the program's "
                 "own. Count without :k and --all-kernel.");
        warn_of_extrapolation(run, set);
    }
}
