/* The counters of one source in one region, and what they mean. */
#ifndef ANALYSIS_COUNTERS_SET_H
#define ANALYSIS_COUNTERS_SET_H

#include "analysis/counters/rates.h"
#include "analysis/spread.h"

typedef struct {
    int64_t id;
    const char *name, *unit, *state;
    double running_percent, variation_percent;
    Spread spread; /* over the ranks */
    EventName parts;
    const EventLine *meaning; /* NULL for an event that the model does not know */
} Counter;

/*
 * A domain holds the counters that may be combined in one formula: those of one kind of core and
 * one privilege level. On a hybrid CPU, the counts of each kind of core are scaled up to the whole
 * run, so their sum would be too large.
 */
typedef struct {
    const char *pmu, *levels;
    bool *uses; /* for each counter of the set, whether it gives one of the quantities */
    Quantities *quantities;
    size_t kinds; /* how many quantities were counted in this domain alone */
    double work;  /* Its largest count, weighted by the time for which that counter ran. */
    double running_percent; /* the least running time of its counters */
} Domain;

typedef struct {
    const Source *source;
    int64_t region;
    LIST(Counter) counters; /* A counter's index is its id minus 1. */
    LIST(Domain) domains;   /* There is at least one. The run's metrics come from the first. */
    size_t ranks;           /* the number of ranks that counted anything */
    CpuRates rates;         /* empty unless the tool computed rates */
    bool is_system_wide;
    bool is_uneven; /* Some ranks lack a counter, and are taken to be like the others. */
    /* Several ranks each counted a whole node, and it is not known whether they shared one. */
    bool has_unplaced_nodes;
    Strings doubts; /* For each figure that was withheld, a clause that says why. */
} CounterSet;

/* Returns NULL if the source has no counters. The run owns the set. */
const CounterSet *counter_set(Run *run, const Source *source, int64_t region);

/*
 * Tells whether the domain counts only the kernel or the hypervisor, and none of the program's
 * code.
 */
bool domain_is_kernel_only(const Domain *domain);

/* Tells whether the counter with that id gives one of the domain's quantities. */
bool domain_uses(const CounterSet *set, const Domain *domain, int64_t counter);

/* Adds a part of a counter's total, such as one thread's count, to the quantities of that part. */
void domain_add(const CounterSet *set, const Domain *domain, Quantities *quantities,
                int64_t counter, double value);

#endif
