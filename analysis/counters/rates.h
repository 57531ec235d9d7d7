/*
 * The times and rates that a tool gave for each CPU. They come from the tool's own model of the
 * processor, so they are preferred to the formulas of formulas.tsv.
 */
#ifndef ANALYSIS_COUNTERS_RATES_H
#define ANALYSIS_COUNTERS_RATES_H

#include "analysis/counters/quantities.h"

/* A row of the table counter_rate. */
typedef struct {
    int64_t scope, node;
    const char *name;
    double calls, seconds, hertz, nominal_hertz;
    double flops_per_second, vector_per_second, scalar_per_second, bytes_per_second;
} CpuRate;

typedef LIST(CpuRate) CpuRates;

/* Returns the rates in the order of their scopes' ids. The list may be empty. The run owns it. */
CpuRates cpu_rates(Run *run, const Source *source, int64_t region);

/* Returns the longest time of any CPU, or MISSING if the list is empty. */
double rates_seconds(CpuRates rates);

/*
 * Sums each rate over the CPUs, and adds it to the quantities, together with the amount that it
 * implies, such as the flops. A sum is missing if any CPU lacks that rate.
 */
void rates_add(CpuRates rates, Quantities *quantities);

#endif
