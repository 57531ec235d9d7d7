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
 * Counters that may be set against each other: those of one kind of core and one privilege level.
 * Each kind of core of a hybrid CPU is scaled up to the whole run, so their sum would overstate.
 */
typedef struct {
    const char *pmu, *levels;
    bool *uses; /* by the place of a counter */
    Quantities *quantities;
    size_t kinds;           /* how many quantities were counted for it alone */
    double work;            /* its largest count before scaling */
    double running_percent; /* the least of its counters */
} Domain;

typedef struct {
    const Source *source;
    int64_t region;
    LIST(Counter) counters; /* by id, less 1 */
    LIST(Domain) domains;   /* at least one; the first speaks for the run */
    size_t ranks;           /* that counted anything */
    CpuRates rates;         /* none, unless the tool worked them out */
    bool is_system_wide;
    bool is_uneven;          /* some ranks lack a counter, and are taken to be like the others */
    bool has_unplaced_nodes; /* ranks on unknown hosts each counted a whole node */
    Strings doubts;          /* the figures that were withheld, each as a clause */
} CounterSet;

/* NULL if the source has no counters. The run owns the set. */
const CounterSet *counter_set(Run *run, const Source *source, int64_t region);

/* Whether it counts the kernel's or the hypervisor's code, and none of the program's. */
bool domain_is_kernel_only(const Domain *domain);

/* Whether the counter with that id gives one of the domain's quantities. */
bool domain_uses(const CounterSet *set, const Domain *domain, int64_t counter);

/* Adds a part of a counter's total, such as one thread's, to that part's quantities. */
void domain_add(const CounterSet *set, const Domain *domain, Quantities *quantities,
                int64_t counter, double value);

#endif
